package stack

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/heatapi"
)

// withRepair puts a repair before the update that the inputs call for, if they call for one.
func (p *Planner) withRepair(ctx context.Context, forInputs engine.Plan, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
	if current.Action() == "SUSPEND" {
		p.env.Warn("Stack %s is not repaired while it is suspended. It has drifted: %s.", p.Name, diff.drift.Names())
		return forInputs, nil
	}
	update, err := p.updateToRecreate(ctx, forInputs, current, *diff)
	if err != nil {
		return engine.Plan{}, err
	}
	repair := diff.drift.NewRepair(p.RepairAllow, update.recreated, update.impact.Steps)
	if left := repair.Left(); left != "" {
		p.env.Warn("This drift of stack %s is not repaired: %s.", p.Name, left)
	}
	plan, impact := update.Plan, update.impact
	if update.Apply == nil && !repair.IsEmpty() {
		if impact, err = p.repairImpact(ctx, current, diff); err != nil {
			return engine.Plan{}, err
		}
	}
	impact.Steps = slices.Concat(repair.Steps(), impact.Steps)
	plan.Impact = func(context.Context) (engine.Impact, error) { return impact, nil }
	if repair.IsEmpty() {
		return plan, nil
	}
	plan.Verb, plan.Changes = "repaired", append(slices.Clip(forInputs.Changes), repair.Change())
	if forInputs.Apply != nil {
		plan.Verb = "repaired and " + forInputs.Verb
	}
	plan.Apply = func(ctx context.Context) error {
		repairing, cancel := context.WithDeadline(ctx, p.deadline)
		defer cancel()
		if err := repair.Apply(repairing); err != nil {
			return fmt.Errorf("stack %s: %w", p.Name, err)
		} else if update.Apply == nil {
			return p.readAgain(ctx, current.Ref)
		}
		if err := update.Apply(ctx); err != nil || update.recreated == nil || !p.Wait {
			return err
		}
		return p.checkRecreated(ctx, repair)
	}
	return plan, nil
}

// readAgain refreshes the stack in the result, because a write may have changed its outputs.
func (p *Planner) readAgain(ctx context.Context, ref heatapi.Ref) error {
	current, err := p.client.Show(ctx, ref, true)
	if err == nil {
		p.onRead(current)
	}
	return err
}

// checkRecreated looks for drift again, because Heat can complete an update although a recreated resource is missing.
func (p *Planner) checkRecreated(ctx context.Context, repair *drift.Repair) error {
	current, stored, err := p.read(ctx)
	if err != nil || current == nil {
		return err
	}
	report, err := p.findDrift(ctx, current, stored)
	if err != nil {
		return err
	} else if missing := report.StillMissing(repair.Recreated); missing != "" {
		return fmt.Errorf("stack %s was updated, but these resources are still missing: %s", p.Name, missing)
	}
	if report.HasDrift() && repair.Left() == "" {
		p.env.Warn("After its update, stack %s still has drift: %s.", p.Name, report.Names())
	}
	return nil
}

// plannedUpdate is the update that follows a repair. Its Apply is nil if there is none.
type plannedUpdate struct {
	engine.Plan
	impact    engine.Impact
	recreated []*drift.Resource
}

func (p *Planner) withImpact(ctx context.Context, plan engine.Plan, recreated []*drift.Resource) (_ plannedUpdate, err error) {
	var impact engine.Impact
	if plan.Apply != nil {
		impact, err = plan.Impact(ctx)
	}
	return plannedUpdate{plan, impact, recreated}, err
}

// updateToRecreate extends the plan for the inputs, so that its update also recreates the missing resources that
// repair_allow permits.
func (p *Planner) updateToRecreate(ctx context.Context, forInputs engine.Plan, current *heatapi.Stack, diff difference) (plannedUpdate, error) {
	leavesInputsAlone := forInputs.Apply == nil && len(diff.changes) > 0
	if diff.recreated = diff.drift.Recreatable(p.RepairAllow); diff.recreated == nil || leavesInputsAlone {
		return p.withImpact(ctx, forInputs, nil)
	}
	plan := p.planUpdate(current, &diff, "An update recreates the missing resources.")
	if forInputs.Apply != nil {
		plan.Notes = forInputs.Notes
	}
	recreating, err := p.withImpact(ctx, plan, diff.recreated)
	if err != nil || slices.Contains(p.RepairAllow, drift.Recreate) {
		return recreating, err
	}
	plain, err := p.withImpact(ctx, forInputs, nil)
	if err == nil && drift.OnlyRecreates(recreating.impact.Steps, plain.impact.Steps, diff.recreated) {
		return recreating, nil
	}
	drift.RequireRecreate(diff.recreated)
	return plain, err
}
