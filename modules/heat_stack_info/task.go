package heatstackinfo

import (
	"context"
	"fmt"
	"slices"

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
	t.warnOfUnknownStatus(run)
	t.client, err = t.connection.Connect(ctx, run.Env)
	return err
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	stacks, err := t.matching(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	found := make([]*description, len(stacks))
	err = parallel.Each(ctx, stacks, func(ctx context.Context, i int, listed *heatapi.Stack) (err error) {
		found[i], err = t.describe(ctx, run, listed)
		if heatapi.IsNotFound(err) { // It was deleted after it was listed.
			return nil
		}
		return err
	})
	if err != nil {
		return engine.Plan{}, err
	}
	found = slices.DeleteFunc(found, func(d *description) bool { return d == nil })

	results, outputs := []any{}, value.MapOf()
	for _, d := range found {
		results = append(results, d.result)
	}
	if len(found) == 1 {
		outputs = found[0].stack.OutputValues()
	}
	run.Return("stacks", results)
	run.Return("outputs", outputs)
	plan := engine.Plan{Subject: "Stacks found:", State: fmt.Sprint(len(found)), NotFound: len(found) == 0}
	if t.includes("drift") {
		plan.Notes = showDrift(run, found)
	}
	return plan, nil
}

func (*task) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	return engine.Unread(run, worst, "stacks", "outputs"), nil
}

func (t *task) includes(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(t.include, part) })
}

// showDrift shows each stack's table, and returns its counts for the message.
func showDrift(run *engine.Run, found []*description) (counts []string) {
	var tables string
	for _, d := range found {
		counts = append(counts, "Stack "+d.stack.Name+". "+d.drift.Summary())
		if table := d.drift.Table(); table != "" {
			tables += "Stack " + d.stack.Name + ". " + table
		}
	}
	run.Show(tables)
	return counts
}
