package stack

import (
	"context"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

func (p *Planner) impact(action engine.Actions, steps []engine.Step) engine.Impact {
	return engine.Impact{Kind: "stack", Name: p.Name, Action: action, Steps: steps}
}

// newReader starts to gather the evidence for a write. current is nil for a new stack.
func (p *Planner) newReader(current *heatapi.Stack, stored template.Inputs) *evidence.Reader {
	return evidence.NewReader(p.client, p.Services, current, stored)
}

func (p *Planner) createSteps(ctx context.Context, diff *difference) []engine.Step {
	steps, _ := p.newReader(nil, template.Inputs{}).Plan(ctx, plan.Request{Wanted: diff.comparison.Wanted}) // It can only add.
	return steps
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
	steps, _ := reader.Plan(ctx, plan.Request{Current: current, Stored: stored, WhyDeleted: because})
	return steps, nil
}

func (p *Planner) updateImpact(ctx context.Context, reader *evidence.Reader, diff *difference, preview *updatePreview) (engine.Impact, error) {
	request := plan.Request{
		Stored: diff.comparison.StoredForPlan(diff.stored, p.trustInDigests(preview.current)), Wanted: diff.comparison.Wanted, Converge: p.Converge,
	}
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) { request.Current, err = reader.Stack(ctx); return err },
		func(ctx context.Context) error { request.Preview = preview.get(ctx).Preview; return nil },
	)
	if err != nil {
		return engine.Impact{}, err
	}
	request.Current = request.Current.Marking(heatsRecords(diff.recreated))
	steps, unread := reader.Plan(ctx, request)
	if diff.drift != nil {
		diff.drift.Explain(steps, diff.recreated)
	}
	if unread != nil {
		p.env.Warn("The plan of stack %s allows for anything, because a request for it failed: %v", p.Name, unread)
		steps = append(steps, plan.AnythingUnder("", "(unknown: what a failed request would have shown)"))
	}
	impact := p.impact(engine.Update, steps)
	if refusal := preview.get(ctx).refusal; refusal != nil {
		impact.Obstacle = "Heat's preview failed in " + refusal.Error()
	}
	return impact, nil
}
