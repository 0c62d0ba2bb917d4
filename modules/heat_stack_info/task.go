package heatstackinfo

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

type task struct {
	selection
	include []string
	brief   bool

	// drifts holds each stack's *drift.Report, by its id.
	drifts sync.Map
}

func newTask() engine.Task { return &task{selection: selection{connection: new(connection)}} }

func (t *task) Options() option.Set {
	return slices.Concat(t.options(), option.Set{
		{
			Name: "include", Into: &t.include, Choices: []string{"resources", "events", "template", "environment", "files", "drift"},
			Help: "What else to return with each stack. Resources and events include those of nested stacks, each with its `path`. " +
				"`drift` is as `heat_stack` returns it.",
		},
		{
			Name: "brief", Into: &t.brief, Default: false,
			Help: "Return only what Heat's list has, which takes one request for all the stacks. Their outputs and parameters are then null.",
		},
	}, t.connection.Options())
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	stacks, err := t.matching(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	results := make([]*value.Map, len(stacks))
	err = parallel.Each(ctx, stacks, func(ctx context.Context, i int, listed *heatapi.Stack) (err error) {
		if !t.brief {
			stacks[i], err = t.client.Show(ctx, listed.Ref, true)
		}
		if err == nil && !stacks[i].Deleted() {
			results[i], err = t.describe(ctx, run, stacks[i])
		}
		if heatapi.IsNotFound(err) { // It was deleted after it was listed.
			return nil
		}
		return err
	})
	if err != nil {
		return engine.Plan{}, err
	}
	outputs := value.MapOf()
	if len(stacks) == 1 && results[0] != nil {
		outputs = stacks[0].OutputValues()
	}
	var notes []string
	if t.includes("drift") {
		notes = t.showDrift(run, stacks)
	}
	results = slices.DeleteFunc(results, func(result *value.Map) bool { return result == nil })
	run.Return("stacks", value.ListOf(results))
	run.Return("outputs", outputs)
	return engine.Plan{Subject: "Stacks found:", State: fmt.Sprint(len(results)), NotFound: len(results) == 0, Notes: notes}, nil
}

func (*task) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	return engine.Unread(run, worst, "stacks", "outputs"), nil
}

func (t *task) describe(ctx context.Context, run *engine.Run, stack *heatapi.Stack) (*value.Map, error) {
	result := stack.Result()
	if warning := stack.RegionWarning(); warning != "" {
		run.Warn("%s", warning)
	}
	if t.includes("template", "environment", "files", "drift") {
		if err := t.describeInputs(ctx, run, stack, result); err != nil {
			return nil, err
		}
	}
	if stack.Busy() && !t.brief {
		awaited, err := t.client.Awaited(ctx, stack)
		if result.Set("hooks", awaited.HooksResult()); err != nil {
			return nil, err
		}
	}
	return result, t.describeResources(ctx, stack, result)
}

func (t *task) includes(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(t.include, part) })
}

// describeResources adds the resources and the events, each with its path.
func (t *task) describeResources(ctx context.Context, stack *heatapi.Stack, result *value.Map) (err error) {
	var resources []heatapi.Resource
	var events []heatapi.Event
	if t.includes("resources") {
		resources, err = t.client.Resources(ctx, stack.Ref)
	}
	if err == nil && t.includes("events") {
		events, err = t.client.EventsAfter(ctx, stack, "")
	}
	paths := heatapi.NewPaths(stack.Ref, resources)
	paths.Learn(ctx, t.client, stack.Ref, events)
	listed, happened := []any{}, []any{}
	for _, resource := range resources {
		resource.Raw.Set("path", paths.Of(resource))
		listed = append(listed, resource.Raw)
	}
	for _, event := range events {
		event.Raw.Set("path", paths.OfEvent(event))
		happened = append(happened, event.Raw)
	}
	result.SetIf(t.includes("resources"), "resources", listed)
	result.SetIf(t.includes("events"), "events", happened)
	return err
}
