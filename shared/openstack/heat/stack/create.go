package stack

import (
	"context"
	"fmt"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

func (p *Planner) planCreate(ctx context.Context) (engine.Plan, error) {
	if heatapi.IsID(p.Name) {
		return engine.Plan{}, fmt.Errorf("there is no stack with the id %s; to create one, give a name", p.Name)
	}
	plan := p.newPlan("", "created")
	plan.Changes = []engine.Change{{Field: "stack", New: p.Name}}
	if p.Inputs.Top.Template == nil {
		plan.Missing = fmt.Errorf("%w %s, and creating it takes template or template_content", ErrNoStack, p.Name)
		return plan, nil
	}
	diff, err := p.compare(ctx, nil, template.Inputs{})
	if err != nil {
		return plan, err
	}
	plan.Changes, plan.Notes = append(plan.Changes, diff.changes...), p.noWaitNote()
	plan.Impact = func(ctx context.Context) (engine.Impact, error) {
		return p.impact(engine.Create, nil, p.createResult(ctx, diff)), nil
	}
	plan.Basis = p.basis(nil, diff)
	plan.DryRun = func(ctx context.Context) error {
		return p.previewError("creating", diff, p.previewCreate(ctx, p.Name, diff))
	}
	plan.Apply = func(ctx context.Context) error { return p.create(ctx, diff) }
	return plan, nil
}

// planRecreate plans to delete a stack that never completed, and to create it again.
func (p *Planner) planRecreate(ctx context.Context, current *heatapi.Stack, stored template.Inputs, why string) (engine.Plan, error) {
	plan, err := p.planCreate(ctx)
	if err != nil {
		return plan, err
	}
	diff, err := p.compare(ctx, nil, template.Inputs{})
	if err != nil {
		return plan, err
	}
	plan.Verb, plan.Notes = "deleted and created again", append([]string{why}, plan.Notes...)
	plan.Changes[0] = engine.Change{Field: "status", Old: current.Status, New: "CREATE_COMPLETE"}
	reader := p.newReader(current, stored)
	plan.Impact = func(ctx context.Context) (engine.Impact, error) {
		steps, err := deleteSteps(ctx, reader, stored, "on_failed: recreate")
		result := p.createResult(ctx, diff)
		result.Steps = append(steps, result.Steps...)
		return p.impact(engine.Create, current, result), err
	}
	diff.stored = stored
	plan.Basis = p.basis(current, diff)
	// Heat refuses to preview a name that is taken.
	plan.DryRun = func(ctx context.Context) error {
		err := p.previewCreate(ctx, "preview-"+current.ID, diff)
		if heatapi.IsBadRequest(err) && !p.awaitsObject(err) { // Even if it may be a false alarm, since the old stack is at stake.
			return p.writeError("creating", err)
		}
		return p.previewError("creating", diff, err)
	}
	plan.Apply = func(ctx context.Context) error {
		// The old stack must not be deleted if Heat would refuse the new one.
		if err := plan.DryRun(ctx); err != nil {
			return err
		}
		if err := p.delete(ctx, reader, current.Ref, true); err != nil {
			return err
		}
		return p.create(ctx, diff)
	}
	return plan, nil
}

func (p *Planner) create(ctx context.Context, diff *difference) error {
	ref, err := p.client.Create(ctx, p.Name, p.definition(diff, p.digestsToStore(diff, false)))
	if err != nil {
		return p.writeError("creating", explainEncryption(diff, err))
	}
	if len(p.duplicates(ctx, ref)) > 0 {
		if err := p.deleteOwnDuplicate(ctx, ref); err != nil {
			return err
		}
	}
	return p.awaitOwnAction(ctx, p.watch(ref, ""))
}
