package heatstackinfo

import (
	"context"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// description is what the task has read of one stack.
type description struct {
	stack  *heatapi.Stack
	result *value.Map
	// drift is nil unless the task includes it.
	drift *drift.Report
}

// describe reads a stack that was listed. It returns nil for one that has been deleted since, and with any error.
func (t *task) describe(ctx context.Context, run *engine.Run, stack *heatapi.Stack) (_ *description, err error) {
	if !t.brief {
		stack, err = t.client.Show(ctx, stack.Ref, true)
	}
	if err != nil || stack.Deleted() {
		return nil, err
	}
	if warning := stack.RegionWarning(); warning != "" {
		run.Warn("%s", warning)
	}
	d := &description{stack: stack, result: stack.Result()}
	if t.includes("template", "environment", "files", "drift") {
		if err := t.addInputs(ctx, run, d); err != nil {
			return nil, err
		}
	}
	if stack.Busy() && !t.brief {
		awaited, err := t.client.Awaited(ctx, stack)
		if err != nil {
			return nil, err
		}
		d.result.Set("hooks", awaited.HooksResult())
	}
	if err := t.addResources(ctx, d); err != nil {
		return nil, err
	}
	return d, nil
}

// addInputs adds the stack's stored inputs, and its drift from them.
func (t *task) addInputs(ctx context.Context, run *engine.Run, d *description) error {
	inputs, err := t.client.Inputs(ctx, d.stack.Ref)
	if err != nil {
		return err
	}
	template.HideSecrets(run.Secrets, inputs)
	if t.includes("template") {
		d.result.Set("template", inputs.MaskedTemplate())
	}
	if t.includes("environment") {
		d.result.Set("environment", inputs.MaskedEnvironment(d.stack.ParentID != ""))
	}
	if t.includes("files") {
		d.result.Set("files", inputs.MaskedFiles())
	}
	if !t.includes("drift") {
		return nil
	}
	reader := evidence.NewReader(t.client, t.connection, d.stack, inputs)
	finder := drift.Finder{Heat: t.client, Cloud: t.connection.Cloud(), Stack: d.stack, Reader: reader, Secrets: run.Secrets}
	if d.drift, err = finder.Find(ctx); err != nil {
		return err
	}
	d.result.Set("drift", d.drift.Result())
	return nil
}

// addResources adds the resources and the events, each with its path.
func (t *task) addResources(ctx context.Context, d *description) (err error) {
	var resources []heatapi.Resource
	var events []heatapi.Event
	if t.includes("resources") {
		resources, err = t.client.Resources(ctx, d.stack.Ref)
	}
	if err == nil && t.includes("events") {
		events, err = t.client.EventsAfter(ctx, d.stack, "")
	}
	if err != nil {
		return err
	}
	paths := heatapi.NewPaths(d.stack.Ref, resources)
	paths.Learn(ctx, t.client, d.stack.Ref, events)
	rawResources, rawEvents := []any{}, []any{}
	for _, resource := range resources {
		resource.Raw.Set("path", paths.Of(resource))
		rawResources = append(rawResources, resource.Raw)
	}
	for _, event := range events {
		event.Raw.Set("path", paths.OfEvent(event))
		rawEvents = append(rawEvents, event.Raw)
	}
	d.result.SetIf(t.includes("resources"), "resources", rawResources)
	d.result.SetIf(t.includes("events"), "events", rawEvents)
	return nil
}
