// Package stacktask is the task that manages one stack, on its own or as one of many.
package stacktask

import (
	"context"
	"slices"
	"time"

	"tenon/shared/base/option"
	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/template"
)

// Absent is the state of a stack that is to be deleted.
const Absent = "absent"

// Task manages one stack. The exported options are for a front that takes them under other names.
type Task struct {
	Connection     evidence.Connector
	Spec           stack.Spec
	State          string
	TimeoutSeconds int
	// Sibling returns the task that has dealt with another stack in this process, or nil. It may be nil itself.
	Sibling func(name string) *Task
	// Batch is nil unless the stack is one of many in a task.
	Batch *heatapi.Batch
	// Client is set by Prepare.
	Client *heatapi.Client

	sources          template.Sources
	parametersFrom   Sources
	guard            engine.Guard
	hiddenParameters string
	waitSeconds      int

	planner *stack.Planner
	outputs stack.Outputs
}

// New returns a task for a real cloud.
func New() *Task { return &Task{Connection: new(evidence.Connection)} }

// Prepare reads the files before it signs in, so that a mistake in one is reported at once.
func (t *Task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := t.validate(); err != nil {
		return err
	}
	if t.State != Absent {
		if len(t.Spec.RepairAllow) > 0 && t.Spec.Drift != stack.DriftRepair {
			run.Warn("Option repair_allow has no effect with drift: %s. Set drift: repair, or remove repair_allow.", t.Spec.Drift)
		}
		if !t.Spec.Partial {
			t.sources.Whole = &template.WholeStack{HeatsTypes: schema.Names, Warn: run.Warn}
		}
		if t.Spec.Inputs, err = template.Load(ctx, run.Files, t.sources); err != nil {
			return err
		}
		template.HideSecrets(run.Secrets, t.Spec.Inputs)
	}
	return t.connect(ctx, run)
}

func (t *Task) connect(ctx context.Context, run *engine.Run) (err error) {
	if t.Client, err = t.Connection.Connect(ctx, run.Env); err != nil {
		return err
	}
	t.Spec.IgnoreHidden = t.hiddenParameters == "ignore"
	t.Spec.Timeout = time.Duration(t.TimeoutSeconds) * time.Second
	t.Spec.WaitTimeout = time.Duration(t.waitSeconds) * time.Second
	t.Spec.ProtectedTypes = t.guard.Types()
	t.planner = stack.NewPlanner(t.Spec, t.Client, run.Env)
	t.planner.Services, t.planner.Batch = t.Connection, t.Batch
	t.planner.OnRead = func(current *heatapi.Stack) {
		if t.outputs.Current = current; current != nil {
			t.outputs.Name = current.Name
		}
		if t.State != Absent {
			ReturnStack(run, current)
		}
	}
	if t.Spec.Drift != stack.DriftIgnore && t.State != Absent {
		t.planner.OnDrift = func(report *drift.Report) { returnDrift(run, report) }
		returnDrift(run, new(drift.Report))
	}
	return nil
}

// Observe plans the stack's creation, update or deletion.
func (t *Task) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, err error) {
	if t.outputs = (stack.Outputs{Name: t.Spec.Name}); t.State == Absent {
		plan, err = t.planner.Absent(ctx)
	} else {
		plan, err = t.observePresent(ctx, run)
	}
	if err == nil && t.outputs.IsForeseen(t.Client, run) && t.mayWrite() {
		run.Warn("An earlier task would change stack %s too, and Tenon cannot plan for the stack as that task would leave it.", t.outputs.Name)
		if plan.Apply == nil { // This task would then undo that change.
			plan, err = t.planner.Undoing(ctx, t.State == Absent)
		}
	}
	return t.withForecast(run, plan), err
}

// mayWrite is false for a task that leaves an existing stack alone, or gives nothing for it.
func (t *Task) mayWrite() bool {
	in := t.Spec.Inputs
	givesInputs := in.Top.Template != nil || t.sources.Environments != nil || t.sources.Parameters != nil || t.parametersFrom != nil
	givesSettings := t.Spec.Tags != nil || t.Spec.Rollback != nil || t.Spec.ClearParameters != nil
	return t.State == Absent || !t.Spec.KeepExisting && (givesInputs || givesSettings)
}

// Guess plans for a stack whose inputs could not be loaded. Later tasks must still learn that its outputs may change.
func (t *Task) Guess(ctx context.Context, run *engine.Run, worst engine.Plan, unset []string) (engine.Plan, error) {
	// The template alone gives the names of the outputs.
	t.Spec.Inputs, _ = template.Load(ctx, run.Files, template.Sources{Template: t.sources.Template, TemplateContent: t.sources.TemplateContent, Files: t.sources.Files})
	locating := append(t.Connection.Options(), t.Options().Only("name", "state")...)
	if slices.ContainsFunc(locating, func(o option.Option) bool { return slices.Contains(unset, o.Name) }) {
		outputs := t.Spec.Inputs.Top.Template.Map("outputs")
		run.Return("outputs", value.Rebuild(outputs.Clone(), func(any) any { return placeholder.Find(run.Args) }))
		return worst, nil
	}
	if err := t.connect(ctx, run); err != nil {
		return worst, err
	} else if t.State == Absent {
		return t.Observe(ctx, run)
	}
	t.outputs.Name = t.Spec.Name
	plan, err := t.planner.Worst(ctx, worst)
	return t.withForecast(run, plan), err
}

// withForecast has check mode return, and pass on, the outputs that the stack would have.
func (t *Task) withForecast(run *engine.Run, plan engine.Plan) engine.Plan {
	plan.Foresee = func(impact engine.Impact) *value.Map {
		t.outputs = t.outputs.Foresee(t.Client, run, impact)
		return t.outputs.Result()
	}
	return plan
}

// returnDrift keeps what was found before the first write, since that is what the task's plan was for.
func returnDrift(run *engine.Run, report *drift.Report) {
	if !run.Wrote() {
		run.Return("drift", report.Result())
		run.Show(report.Table())
	}
}

// ReturnStack puts a stack, which is nil if there is none, in the result.
func ReturnStack(run *engine.Run, stack *heatapi.Stack) {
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
