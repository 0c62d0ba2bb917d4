package stack

import (
	"context"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/plan"
)

// Worst completes the engine's plan for a stack whose inputs are too little known to compare them. Of Inputs,
// only the top template is read, and it may be missing.
func (p *Planner) Worst(ctx context.Context, worst engine.Plan) (engine.Plan, error) {
	current, _, err := p.read(ctx)
	if err != nil || current != nil && p.KeepExisting && current.IsSettled() && !p.looksForDrift() {
		return p.newPlan("is deployed", ""), err
	}
	request := plan.Request{Name: p.Name, Wanted: p.Inputs, Outputs: current.ResolvedOutputs()}
	result := plan.Result{Steps: []engine.Step{engine.Anything("", "(unknown: the stack's inputs)")}, Outputs: request.UnknownOutputs()}
	for name, present := range request.Outputs.All() {
		result.Outputs.SetIf(p.Inputs.Top.Template == nil, name, placeholder.Shaped(present, placeholder.Text(p.Name, name)))
	}
	action := engine.Update
	worst.Destroys = 0 // The steps say what may be destroyed.
	if worst.Subject, worst.Verb = "Stack "+p.Name, "updated"; current == nil {
		action, worst.Verb = engine.Create, "created"
		result.Steps[0].Possible, result.Steps[0].Disrupts = engine.None|engine.Add, false
	}
	worst.Impact = func(context.Context) (engine.Impact, error) { return p.impact(action, current, result), nil }
	return worst, nil
}

// Undoing is the check-mode plan of a task that has nothing to do now, but would have to undo an earlier task's write.
func (p *Planner) Undoing(ctx context.Context, deletes bool) (engine.Plan, error) {
	undo := p.newPlan("", "deleted")
	undo.Changes = []engine.Change{{Field: "stack", Old: "(as an earlier task leaves it)"}}
	undo.Apply = func(context.Context) error { return transport.ErrConflict }
	if !deletes {
		return p.Worst(ctx, undo)
	}
	step := engine.Anything("", "(unknown: what an earlier task makes)")
	undo.Impact = func(context.Context) (engine.Impact, error) {
		return p.impact(engine.Delete, nil, plan.Result{Steps: []engine.Step{step}}), nil
	}
	return undo, nil
}
