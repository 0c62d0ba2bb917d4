package heatstackinfo

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

type task struct {
	connection                   connector
	name, status, owner, project string
	include                      []string

	client *heatapi.Client
	// drifts holds each stack's *drift.Report, by its id.
	drifts sync.Map
}

func newTask() engine.Task { return &task{connection: new(connection)} }

func (t *task) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &t.name, Help: "The stack's name or id."},
		{Name: "status", Into: &t.status, Help: "A status such as `CREATE_COMPLETE`, or its end: `COMPLETE`, `FAILED` or `IN_PROGRESS`."},
		{Name: "owner", Aliases: []string{"owner_id"}, Into: &t.owner, Help: "The name or id of a stack whose nested stacks are wanted."},
		{Name: "project", Aliases: []string{"project_id"}, Into: &t.project, Help: "The name or id of the project."},
		{
			Name: "include", Into: &t.include, Choices: []string{"resources", "events", "template", "drift"},
			Help: "What else to return with each stack. Resources and events include those of nested stacks. `drift` is as " +
				"`heat_stack` returns it.",
		},
	}, t.connection.Options()...)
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
		if stacks[i], err = t.client.Show(ctx, listed.Ref, true); err == nil && !stacks[i].Deleted() {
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
	if slices.Contains(t.include, "drift") {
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

func (t *task) matching(ctx context.Context) ([]*heatapi.Stack, error) {
	filter := heatapi.Filter{Name: t.name}
	if heatapi.IsID(t.name) {
		filter = heatapi.Filter{ID: t.name}
	}
	// An administrator's list has the stacks of every project, and a name is unique only within one.
	if filter.Name != "" && t.owner == "" {
		filter.ProjectID = t.client.ProjectID()
	}
	if t.project != "" {
		id, err := t.connection.FindProject(ctx, t.project)
		if err != nil {
			return nil, err
		}
		filter.ProjectID = id
	}
	if t.owner != "" {
		owner, err := t.findOwner(ctx, filter.ProjectID)
		if owner == nil {
			return nil, err
		}
		filter.OwnerID = owner.ID
	}
	stacks, err := t.client.List(ctx, filter)
	return slices.DeleteFunc(stacks, func(stack *heatapi.Stack) bool {
		status := strings.ToUpper(t.status)
		return status != "" && stack.Status != status && stack.Status != stack.Action()+"_"+status
	}), err
}

// findOwner looks in the project that the task names, if any. Heat itself looks a name up only in the user's own.
func (t *task) findOwner(ctx context.Context, projectID string) (*heatapi.Ref, error) {
	if projectID == "" || projectID == t.client.ProjectID() || heatapi.IsID(t.owner) {
		return t.client.Find(ctx, t.owner)
	}
	named, err := t.client.List(ctx, heatapi.Filter{Name: t.owner, ProjectID: projectID})
	if len(named) == 0 {
		return nil, err
	}
	return &named[0].Ref, nil
}

func (t *task) describe(ctx context.Context, run *engine.Run, stack *heatapi.Stack) (*value.Map, error) {
	result := stack.Result()
	if warning := stack.RegionWarning(); warning != "" {
		run.Warn("%s", warning)
	}
	if slices.Contains(t.include, "template") || slices.Contains(t.include, "drift") {
		if err := t.describeInputs(ctx, run, stack, result); err != nil {
			return nil, err
		}
	}
	if slices.Contains(t.include, "resources") {
		resources, err := t.client.Resources(ctx, stack.Ref)
		if err != nil {
			return nil, err
		}
		list := make([]any, len(resources))
		for i, resource := range resources {
			list[i] = resource.Raw
		}
		result.Set("resources", list)
	}
	if slices.Contains(t.include, "events") {
		events, err := t.client.EventsAfter(ctx, stack, "")
		if err != nil {
			return nil, err
		}
		list := make([]any, len(events))
		for i, event := range events {
			list[i] = event.Raw
		}
		result.Set("events", list)
	}
	return result, nil
}
