package stack

import (
	"context"
	"fmt"

	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Present plans the stack's creation or update.
func (p *Planner) Present(ctx context.Context) (plan engine.Plan, err error) {
	for running := new(runningAction); ; {
		current, stored, err := p.read(ctx)
		if err != nil {
			return plan, err
		}
		if current != nil && current.Busy() {
			if done, err := p.join(ctx, running, current, stored); !done && err == nil {
				continue
			} else if plan = p.newPlan("is "+current.Status, ""); err != nil || !p.looksForDrift() {
				return plan, err
			}
			return p.withDrift(ctx, plan, current, &difference{stored: stored})
		}
		if current == nil {
			plan, err = p.planCreate(ctx)
		} else {
			plan, err = p.planIdle(ctx, current, stored, running.hidItsInputs)
		}
		if err == nil && plan.Apply != nil {
			err = p.checkCloud(ctx, current)
			plan = p.withUnknown(plan)
		}
		return plan, err
	}
}

// read returns the stack and its inputs, or nil if there is none.
func (p *Planner) read(ctx context.Context) (current *heatapi.Stack, stored template.Inputs, err error) {
	read, err := p.client.Read(ctx, p.Name, p.Batch)
	current, stored = read.Stack, read.Inputs
	switch {
	case err != nil:
		return nil, stored, err
	case current != nil && current.Deleted() && heatapi.IsID(p.Name):
		current = nil
	case current != nil && current.Deleted():
		return nil, stored, transport.ErrConflict // Heat frees the name in a moment.
	}
	if err := p.generateInputs(current); err != nil {
		return nil, stored, err
	}
	template.HideSecrets(p.env.Secrets, stored, p.Inputs)
	p.onRead(current)
	p.checkProtectedTypes(ctx, stored)
	return current, stored, nil
}

// planIdle plans for a stack on which no action is running. mayHaveJoined says that the task has just
// waited for an update whose inputs it could not see.
func (p *Planner) planIdle(ctx context.Context, current *heatapi.Stack, stored template.Inputs, mayHaveJoined bool) (engine.Plan, error) {
	diff, err := p.compare(ctx, current, stored)
	if err != nil {
		return engine.Plan{}, err
	}
	plan, err := p.planInputs(ctx, current, diff, mayHaveJoined)
	if err == nil && p.looksForDrift() {
		plan, err = p.withDrift(ctx, plan, current, diff)
	}
	if plan.Basis == nil {
		plan.Basis = p.basis(current, diff)
	}
	return plan, err
}

// planInputs plans what the stack's inputs and status call for.
func (p *Planner) planInputs(ctx context.Context, current *heatapi.Stack, diff *difference, mayHaveJoined bool) (engine.Plan, error) {
	unchanged := p.newPlan("is deployed", "")
	differs := len(diff.changes) > 0
	switch {
	case p.Replace != nil:
		return p.planReplacing(ctx, current, diff)
	case mayHaveJoined && current.Status == "UPDATE_FAILED" && !differs:
		return engine.Plan{}, p.client.Diagnose(ctx, current)
	case current.Failed():
		return p.planRetry(ctx, current, diff)
	case differs && p.KeepExisting:
		unchanged.Notes = []string{"It differs in its " + diff.fields() + ", and is left alone because update is False."}
		return unchanged, nil
	case current.Action() == "SUSPEND" && (differs || p.forced()):
		return unchanged, fmt.Errorf("stack %s is suspended, so Heat cannot update it; resume it first", p.Name)
	case current.Action() == "SUSPEND":
		p.env.Warn("Stack %s is suspended.", p.Name)
		return unchanged, nil
	case differs:
		return p.planUpdate(current, diff, "It differed in its "+diff.fields()+"."), nil
	case p.forced():
		diff.addStatusChange(current)
		return p.planUpdate(current, diff, "No input differed; force or converge asks for an update regardless."), nil
	default:
		return unchanged, nil
	}
}

// planRetry plans for a stack whose last action failed.
func (p *Planner) planRetry(ctx context.Context, current *heatapi.Stack, diff *difference) (engine.Plan, error) {
	failure := p.client.Diagnose(ctx, current)
	switch {
	case p.KeepExisting:
		return engine.Plan{}, fmt.Errorf("%w; set update: True to update it again", failure)
	case p.OnFailed == OnFailedFail:
		return engine.Plan{}, fmt.Errorf("%w; set on_failed: update to update it again", failure)
	case current.Action() == "DELETE" || current.Action() == "SUSPEND":
		return engine.Plan{}, fmt.Errorf("%w; Heat cannot update it from there, so delete or resume it first", failure)
	}
	note := "It was " + current.Status + "." // The old cause may quote a hidden value that this task does not know.
	if p.OnFailed == OnFailedRecreate {
		switch neverCompleted, err := p.client.NeverCompleted(ctx, current.Ref); {
		case err != nil:
			return engine.Plan{}, err
		case neverCompleted:
			diff.replacesStack = true
			return p.planRecreate(ctx, current, diff.stored, note)
		}
		note += " It is not recreated, since it may once have been complete."
	}
	diff.addStatusChange(current)
	return p.planUpdate(current, diff, note), nil
}
