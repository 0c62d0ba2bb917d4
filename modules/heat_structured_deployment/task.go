package heatstructureddeployment

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/softwareconfig"
	"tenon/shared/openstack/heat/stack"
)

type task struct {
	options
	run     *engine.Run
	client  *heatapi.Client
	planner *stack.Planner

	// labelled is the servers' ids by label. inline is the config, unless the task names a stored one.
	labelled, inline *value.Map
	generator        generator
	// seen is the stack as last read, or nil.
	seen *heatapi.Stack
}

func newTask() engine.Task { return &task{options: options{connection: new(heatapi.Connection)}} }

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	for _, name := range t.secretInputs {
		run.Secrets.Add(t.inputValues.Get(name))
	}
	if err := heatapi.CheckName(t.name); err != nil {
		return err
	}
	if t.client, err = t.connection.Connect(ctx, run.Env); err != nil {
		return err
	}
	t.run = run
	t.generator = generator{options: &t.options, env: run.Env}
	t.planner = stack.NewPlanner(stack.Spec{
		Name: t.name, Tags: []string{tag}, Wait: t.wait, Timeout: time.Duration(t.timeoutSeconds) * time.Second,
	}, t.client, run.Env)
	t.planner.Generator, t.planner.OnRead = &t.generator, func(current *heatapi.Stack) { t.seen = current }
	if t.state == "absent" {
		return nil
	}
	if t.labelled, err = t.labelledServers(); err != nil {
		return err
	}
	if t.config == nil {
		return errors.New("option config is required")
	}
	if t.config.reference == "" {
		t.inline, err = t.config.Load(ctx, run.Files)
	}
	return err
}

func (t *task) Observe(ctx context.Context, _ *engine.Run) (plan engine.Plan, err error) {
	if t.state == "absent" {
		plan, err = t.planner.Absent(ctx)
	} else {
		plan, err = t.present(ctx)
	}
	plan.Subject = "Deployment " + t.name
	if apply := plan.Apply; apply != nil {
		plan.Apply = func(ctx context.Context) error { return t.report(ctx, apply(ctx)) }
	}
	return plan, t.report(ctx, err)
}

func (t *task) present(ctx context.Context) (engine.Plan, error) {
	config, err := t.findConfig(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	if config == nil {
		return engine.Plan{
			Verb: "deployed", Changes: []engine.Change{{Field: "config", New: t.config.reference}},
			Missing: fmt.Errorf("there is no config %s; create it first", t.config.reference),
		}, nil
	}
	if err := t.generator.use(t.labelled, config); err != nil {
		return engine.Plan{}, err
	}
	return t.planner.Present(ctx)
}

// findConfig returns nil if the task names a config that does not exist.
func (t *task) findConfig(ctx context.Context) (*value.Map, error) {
	if t.inline != nil {
		return t.inline, nil
	}
	found, err := softwareconfig.Find(ctx, t.client, t.config.reference)
	if found == nil {
		return nil, err
	}
	return found.Config, nil
}
