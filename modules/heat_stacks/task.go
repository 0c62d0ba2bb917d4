package heatstacks

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/stacktask"
)

const maxStacks = 1000

// commonOptions names the options of heat_stack that may be given once for all the stacks, besides those of the connection.
var commonOptions = []string{"state", "drift", "repair_allow", "hidden_parameters", "on_failed", "on_busy", "rollback", "tags", "timeout", "wait_timeout"}

type task struct {
	newStack    func() *stacktask.Task
	items       []*value.Map
	concurrency int
	parts       engine.Parts
}

func newTask() engine.Task { return &task{newStack: stacktask.New} }

// inherited declares the options that are passed on to each stack. Here they are only validated, and
// each stack deals with a placeholder in one.
func (t *task) inherited() option.Set {
	unused := t.newStack()
	options := append(unused.Options().Only(commonOptions...), unused.Connection.Options()...)
	for i := range options {
		options[i].Placeholders = option.AsText
	}
	return options
}

func (t *task) Options() option.Set {
	return slices.Concat(option.Set{
		{
			Name: "stacks", Into: &t.items, Required: true, Placeholders: option.AsText,
			Help: "The stacks. Each takes the options of `heat_stack`, which win over those given here, and `depends_on`: " +
				"the names of other stacks in the list that must come first.",
		},
		{Name: "concurrency", Into: &t.concurrency, Default: 10, Min: 1, Help: "How many stacks are planned, or written, at a time."},
		new(engine.Guard).Option(),
		engine.ExpectOption(),
	}, t.inherited()).ForEveryState() // Each stack has a state of its own.
}

func (t *task) Prepare(_ context.Context, run *engine.Run) error {
	if len(t.items) > maxStacks {
		return fmt.Errorf("option stacks passes the limit of %d stacks", maxStacks)
	}
	list := make([]*item, len(t.items))
	for i, given := range t.items {
		args, err := t.argumentsOf(given, run.Args)
		if err == nil {
			list[i], err = newItem(args, run.Secrets)
		}
		if err != nil {
			return fmt.Errorf("option stacks: item %d: %w", i+1, err)
		}
	}
	after, err := order(list)
	if err != nil {
		return fmt.Errorf("option stacks: %w", err)
	}
	t.parts = engine.Parts{Key: "stacks", Concurrency: t.concurrency}
	sibling := func(name string) *stacktask.Task {
		if i := indexOf(list, name); i >= 0 {
			return list[i].task
		}
		return nil
	}
	batch := new(heatapi.Batch)
	for i, it := range list {
		batch.Names = append(batch.Names, it.name)
		t.parts.List = append(t.parts.List, engine.Part{Name: it.name, Args: it.args, After: after[i], New: func() engine.Task {
			it.task = t.newStack()
			it.task.Sibling, it.task.Batch = sibling, batch
			return it.task
		}})
	}
	return nil
}

// argumentsOf adds the options that are given for all the stacks to one's own. The rules of prevent add up.
func (t *task) argumentsOf(own, common *value.Map) (*value.Map, error) {
	args := t.inherited().PassOn(common, own)
	// A stack may opt out of the common repair, and must not then be warned of an option that it did not give.
	if own.Get("drift") != nil && own.Text("drift") != stack.DriftRepair && own.Get("repair_allow") == nil {
		args.Delete("repair_allow")
	}
	var rules []any
	for _, given := range []any{common.Get("prevent"), own.Get("prevent")} {
		if more, err := option.List(given); err != nil {
			return nil, fmt.Errorf("option prevent: %w", err)
		} else if given != nil {
			rules = append(rules, more...)
		}
	}
	args.SetIf(rules != nil, "prevent", rules)
	return args, nil
}

func (t *task) Observe(context.Context, *engine.Run) (engine.Plan, error) {
	return engine.Plan{Parts: &t.parts}, nil
}
