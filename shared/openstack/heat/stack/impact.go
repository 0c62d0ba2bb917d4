package stack

import (
	"context"
	"slices"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

// impact describes a write. current is nil for a new stack.
func (p *Planner) impact(action engine.Actions, current *heatapi.Stack, result plan.Result) engine.Impact {
	impact := engine.Impact{Kind: "stack", Name: p.Name, Action: action, Steps: result.Steps, Outputs: result.Outputs}
	present := current.ResolvedOutputs()
	for _, name := range value.Distinct(slices.Concat(present.Keys(), result.Outputs.Keys())) {
		if present.Has(name) != result.Outputs.Has(name) || !value.Equal(present.Get(name), result.Outputs.Get(name)) {
			impact.ChangedOutputs = append(impact.ChangedOutputs, name)
		}
	}
	return impact
}

// newReader starts to gather the evidence for a write. current is nil for a new stack.
func (p *Planner) newReader(current *heatapi.Stack, stored template.Inputs) *evidence.Reader {
	return evidence.NewReader(p.client, p.Services, current, stored)
}

func (p *Planner) createResult(ctx context.Context, diff *difference) plan.Result {
	result, _ := p.newReader(nil, template.Inputs{}).Plan(ctx, plan.Request{Name: p.Name, Wanted: diff.comparison.Wanted}) // A create can only add, so a failed read hides no harm.
	return result
}

// deleteSteps lists what goes with a stack. Its stored inputs say how the registry resolves the types.
func deleteSteps(ctx context.Context, reader *evidence.Reader, stored template.Inputs, because string) ([]engine.Step, error) {
	current, err := reader.Stack(ctx)
	if heatapi.IsNotFound(err) { // Someone else deleted the stack meanwhile.
		return nil, transport.ErrConflict
	} else if err != nil {
		return nil, err
	}
	// A type that could not be read counts as any type.
	result, _ := reader.Plan(ctx, plan.Request{Current: current, Stored: stored, WhyDeleted: because})
	return result.Steps, nil
}

// repairImpact is the impact of a repair that no update follows. It has the outputs, and the caller adds the steps.
func (p *Planner) repairImpact(ctx context.Context, current *heatapi.Stack, diff *difference) (_ engine.Impact, err error) {
	request := plan.Request{Stored: diff.stored, Wanted: diff.stored, Name: p.Name, Outputs: current.ResolvedOutputs(), Repairs: true}
	reader := p.newReader(current, diff.stored)
	if request.Current, err = reader.Stack(ctx); err != nil {
		return engine.Impact{}, err
	}
	result, _ := reader.Plan(ctx, request) // An output that could not be read stays unknown.
	return p.impact(engine.Update, current, plan.Result{Outputs: result.Outputs}), nil
}

func (p *Planner) updateImpact(ctx context.Context, reader *evidence.Reader, diff *difference, preview *updatePreview) (engine.Impact, error) {
	request := plan.Request{
		Stored: diff.comparison.StoredForPlan(diff.stored, p.storedHiddenValue(preview.current)), Wanted: diff.comparison.Wanted, Converge: p.Converge,
		Name: p.Name, Outputs: preview.current.ResolvedOutputs(), Repairs: p.Drift == DriftRepair && diff.drift.HasDrift(),
	}
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { request.Current, err = reader.Stack(ctx); return err },
		func(ctx context.Context) error { request.Preview = preview.get(ctx).Preview; return nil },
	)
	if err != nil {
		return engine.Impact{}, err
	}
	request.Current = request.Current.WithMissing(heatResources(diff.recreated)).WithChosen(diff.chosen)
	result, unread := reader.Plan(ctx, request)
	if diff.drift != nil {
		diff.drift.Explain(result.Steps, diff.recreated)
	}
	if unread != nil {
		p.env.Warn("The plan of stack %s allows for anything, because a request that it needed failed: %v", p.Name, unread)
		result.Steps = append(result.Steps, engine.Anything("", "(unknown: what a failed request would have shown)"))
		result.Outputs = request.UnknownOutputs()
	}
	impact := p.impact(engine.Update, preview.current, result)
	if refusal := preview.get(ctx).refusal; refusal != nil && preview.get(ctx).IsMissing {
		impact.Obstacle = "Heat's preview failed in " + refusal.Error()
	}
	return impact, nil
}
