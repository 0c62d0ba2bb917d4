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
	run       *engine.Run
	client    *heatapi.Client
	planner   *stack.Planner
	generator generator

	// serverIDs is the servers' ids by label.
	serverIDs *value.Map
	// inline is the config that the task defines, or nil if it names a stored one.
	inline *heatapi.Config
	// found is the config to deploy, or nil if there is none. foundIn is the id of its project.
	found   *heatapi.Config
	foundIn string
	// current is the stack as last read, or nil.
	current           *heatapi.Stack
	hasCheckedServers bool
}

func newTask() engine.Task { return &task{options: options{connection: new(connection)}} }

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	for _, name := range t.secretInputs {
		run.Secrets.AddQuotable(name, t.inputValues.Get(name))
	}
	if err := heatapi.CheckName(t.name); err != nil {
		return err
	}
	if t.state != "absent" {
		if err := t.readInputs(ctx, run); err != nil {
			return err
		}
	}
	if t.client, err = t.connection.Connect(ctx, run.Env); err != nil {
		return err
	}
	t.run = run
	t.generator = generator{options: &t.options, env: run.Env}
	t.planner = stack.NewPlanner(stack.Spec{
		Name: t.name, Tags: []string{tag}, Wait: t.wait,
		Timeout: time.Duration(t.timeoutSeconds) * time.Second, WaitTimeout: time.Duration(t.waitSeconds) * time.Second,
	}, t.client, run.Env)
	t.planner.Generator, t.planner.OnRead = &t.generator, func(current *heatapi.Stack) { t.current = current }
	return nil
}

func (t *task) readInputs(ctx context.Context, run *engine.Run) (err error) {
	if t.serverIDs, err = t.serversByLabel(); err != nil {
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
	if err := t.useConfig(ctx); err != nil {
		return plan, err
	}
	switch {
	case t.state == "absent":
		plan, err = t.planner.Absent(ctx)
	case t.found == nil:
		plan = engine.Plan{
			Verb: "deployed", Changes: []engine.Change{{Field: "config", New: t.config.reference}},
			Missing: fmt.Errorf("there is no config %s; create it first", t.config.reference),
		}
	default:
		if plan, err = t.planner.Present(ctx); err == nil && !t.hasCheckedServers {
			t.hasCheckedServers = true
			t.checkServers(ctx, plan.Apply != nil)
		}
	}
	plan.Subject = "Deployment " + t.name
	if apply := plan.Apply; apply != nil {
		plan.Apply = func(ctx context.Context) error { return t.report(ctx, apply(ctx)) }
	}
	return plan, t.report(ctx, err)
}

// useConfig hands the config to the generator. A retry deploys the same config as the first attempt,
// unless that attempt had a cached token for the wrong project.
func (t *task) useConfig(ctx context.Context) (err error) {
	if t.state == "absent" {
		return nil
	}
	if project := t.client.ProjectID(); t.found == nil || t.foundIn != project {
		t.foundIn = project
		t.found, err = t.findConfig(ctx)
	}
	if t.found == nil {
		return err
	}
	return t.generator.use(t.serverIDs, t.found)
}

// findConfig returns nil if the task names a config that does not exist.
func (t *task) findConfig(ctx context.Context) (*heatapi.Config, error) {
	if t.inline != nil {
		return t.inline, nil
	}
	found, err := softwareconfig.Find(ctx, t.client, t.config.reference)
	if found == nil {
		return nil, err
	}
	return &found.Config, nil
}
