package heatstackinfo

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/auth"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

type task struct {
	auth.Connection
	name, status, owner, project string
	include                      []string
}

func (t *task) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &t.name, Help: "The stack's name or id."},
		{Name: "status", Into: &t.status, Help: "A status such as `CREATE_COMPLETE`, or its end: `COMPLETE`, `FAILED` or `IN_PROGRESS`."},
		{Name: "owner", Aliases: []string{"owner_id"}, Into: &t.owner, Help: "The name or id of a stack whose nested stacks are wanted."},
		{Name: "project", Aliases: []string{"project_id"}, Into: &t.project, Help: "The name or id of the project."},
		{
			Name: "include", Into: &t.include, Choices: []string{"resources", "events", "template"},
			Help: "What else to return with each stack. Resources and events include those of nested stacks.",
		},
	}, t.Connection.Options()...)
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	client, err := heatapi.Connect(ctx, run, &t.Connection)
	if err != nil {
		return engine.Plan{}, err
	}
	stacks, err := t.matching(ctx, client)
	if err != nil {
		return engine.Plan{}, err
	}
	results := make([]*value.Map, len(stacks))
	err = transport.Each(stacks, func(i int, listed *heatapi.Stack) (err error) {
		if stacks[i], err = client.Show(ctx, listed.Ref, true); err == nil && !stacks[i].Deleted() {
			results[i], err = t.describe(ctx, client, run, stacks[i])
		}
		if heatapi.IsNotFound(err) { // Deleted since it was listed.
			return nil
		}
		return err
	})
	if err != nil {
		return engine.Plan{}, err
	}
	outputs := value.MapOf()
	if len(stacks) == 1 && results[0] != nil {
		outputs = stacks[0].Outputs()
	}
	results = slices.DeleteFunc(results, func(result *value.Map) bool { return result == nil })
	run.Return("stacks", value.ListOf(results))
	run.Return("outputs", mask.Verbatim{Value: outputs})
	return engine.Plan{Subject: "Stacks found:", State: fmt.Sprint(len(results)), NotFound: len(results) == 0}, nil
}

func (t *task) matching(ctx context.Context, client *heatapi.Client) ([]*heatapi.Stack, error) {
	filters := url.Values{}
	if heatapi.IsID(t.name) {
		filters = url.Values{"id": {t.name}, "show_nested": {"true"}}
	} else if t.name != "" {
		filters.Set("name", t.name)
	}
	if t.owner != "" {
		owner, err := client.Find(ctx, t.owner)
		if owner == nil {
			return nil, err
		}
		filters.Set("owner_id", owner.ID)
		filters.Set("show_nested", "true")
	}
	if t.project != "" {
		id, err := projectID(ctx, client.Session, t.project)
		if err != nil {
			return nil, err
		}
		filters.Set("tenant", id)
	}
	stacks, err := client.List(ctx, filters)
	return slices.DeleteFunc(stacks, func(stack *heatapi.Stack) bool {
		status := strings.ToUpper(t.status)
		return status != "" && stack.Status != status && stack.Status != stack.Action()+"_"+status
	}), err
}

func (t *task) describe(ctx context.Context, client *heatapi.Client, run *engine.Run, stack *heatapi.Stack) (*value.Map, error) {
	result := stack.Result()
	if slices.Contains(t.include, "template") {
		inputs, err := client.Inputs(ctx, stack.Ref)
		if err != nil {
			return nil, err
		}
		template.HideSecrets(&run.Secrets, inputs)
		result.Set("template", inputs.MaskedTemplate())
	}
	if slices.Contains(t.include, "resources") {
		resources, err := client.Resources(ctx, stack.Ref)
		if err != nil {
			return nil, err
		}
		result.Set("resources", value.ListOf(resources))
	}
	if slices.Contains(t.include, "events") {
		events, err := client.EventsAfter(ctx, stack, "")
		if err != nil {
			return nil, err
		}
		list := make([]any, len(events))
		for i, event := range events {
			list[i] = event.Map
		}
		result.Set("events", list)
	}
	return result, nil
}
