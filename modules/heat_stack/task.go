package heatstack

import (
	"context"
	"time"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/template"
)

type task struct {
	connection evidence.Connector
	spec       stack.Spec
	sources    template.Sources
	guard      engine.Guard

	state, hiddenParameters     string
	timeoutSeconds, waitSeconds int

	client  *heatapi.Client
	planner *stack.Planner
}

func newTask() *task { return &task{connection: new(evidence.Connection)} }

// Prepare reads the files before it signs in, so that a mistake in one is reported at once.
func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := t.validate(); err != nil {
		return err
	}
	if t.state != "absent" {
		if t.spec.Inputs, err = template.Load(ctx, run.Files, t.sources); err != nil {
			return err
		}
		template.HideSecrets(run.Secrets, t.spec.Inputs)
	}
	if t.client, err = t.connection.Connect(ctx, run.Env); err != nil {
		return err
	}
	t.spec.IgnoreHidden = t.hiddenParameters == "ignore"
	t.spec.Timeout = time.Duration(t.timeoutSeconds) * time.Second
	t.spec.WaitTimeout = time.Duration(t.waitSeconds) * time.Second
	t.spec.ProtectedTypes = t.guard.Types()
	t.planner = stack.NewPlanner(t.spec, t.client, run.Env)
	t.planner.Services = t.connection
	t.planner.OnRead = func(current *heatapi.Stack) { returnStack(run, current) }
	if t.spec.Drift != stack.DriftIgnore && t.state != "absent" {
		t.planner.OnDrift = func(report *drift.Report) { returnDrift(run, report) }
		returnDrift(run, new(drift.Report))
	}
	return nil
}

// returnDrift keeps what was found before the first write, since that is what the task's plan was for.
func returnDrift(run *engine.Run, report *drift.Report) {
	if !run.Wrote() {
		run.Return("drift", report.Result())
		run.Show(report.Table())
	}
}

func (t *task) Observe(ctx context.Context, _ *engine.Run) (engine.Plan, error) {
	if t.state == "absent" {
		return t.planner.Absent(ctx)
	}
	return t.planner.Present(ctx)
}

// returnStack puts a stack, which is nil if there is none, in the result.
func returnStack(run *engine.Run, stack *heatapi.Stack) {
	if stack == nil {
		run.Return("stack", nil)
		run.Return("outputs", value.MapOf())
		return
	}
	run.Return("stack", stack.Result())
	run.Return("outputs", stack.OutputValues())
	if warning := stack.RegionWarning(); warning != "" {
		run.Warn("%s", warning)
	}
	for _, output := range stack.Outputs {
		if output.Error != "" && !stack.Busy() && !stack.Failed() {
			run.Warn("Heat could not work out output %s: %s", output.Key, output.Error)
		}
	}
}
