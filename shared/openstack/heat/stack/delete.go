package stack

import (
	"context"

	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
)

// Absent plans the stack's deletion.
func (p *Planner) Absent(ctx context.Context) (engine.Plan, error) {
	plan := p.newPlan("is absent", "deleted")
	plan.NotFound, plan.Basis = true, p.deletionBasis(nil)
	current, err := p.client.FindAndShow(ctx, p.Name, false)
	if current.Exists() {
		err = p.generateInputs(current)
	}
	switch {
	case err != nil || current == nil:
		return plan, err
	case current.Deleted() || current.Status == "DELETE_IN_PROGRESS":
		if !p.Wait {
			plan.State = "is " + current.Status
			return plan, nil
		}
		ended, err := p.awaitRunningAction(ctx, current.Ref)
		return plan, p.checkDeleted(ctx, ended, err)
	case current.Busy() && p.OnBusy == OnBusyFail:
		return plan, p.busyError(ctx, current)
	}
	if p.Generator == nil {
		p.onRead(current)
	}
	plan.Changes = []engine.Change{{Field: "stack", Old: current.Name}}
	plan.Notes, plan.Basis, plan.Destroys = p.noWaitNote(), p.deletionBasis(current), engine.Delete
	plan.OnlyStarts = !p.Wait
	var reader *evidence.Reader
	plan.Apply = func(ctx context.Context) error { return p.delete(ctx, reader, current.Ref, p.Wait) }
	plan.Impact = func(ctx context.Context) (impact engine.Impact, err error) {
		impact, reader, err = p.deleteImpact(ctx, current)
		return impact, err
	}
	return plan, p.checkCloud(ctx, current)
}

// deleteImpact also returns the evidence that must still hold at the write, if any.
func (p *Planner) deleteImpact(ctx context.Context, current *heatapi.Stack) (engine.Impact, *evidence.Reader, error) {
	stored, err := p.client.Inputs(ctx, current.Ref)
	if heatapi.IsNotFound(err) { // Someone else deleted the stack meanwhile.
		return engine.Impact{}, nil, transport.ErrConflict
	} else if err != nil {
		return engine.Impact{}, nil, err
	}
	p.checkProtectedTypes(ctx, stored)
	reader := p.newReader(current, stored)
	steps, err := deleteSteps(ctx, reader, stored, "with the stack")
	if current.Busy() { // A delete starts at once, so it cannot wait for the stack to stop changing.
		reader = nil
		steps = append(steps, engine.Step{
			Name: engine.Any, Type: engine.Any, Possible: engine.None | engine.Delete,
			Because: "the stack is " + current.Status + " (unknown: what that will add)",
		})
	}
	return p.impact(engine.Delete, nil, plan.Result{Steps: steps}), reader, err
}

// delete checks the evidence again, unless reader is nil.
func (p *Planner) delete(ctx context.Context, reader *evidence.Reader, ref heatapi.Ref, wait bool) error {
	marker, err := p.client.LatestEventID(ctx, ref)
	if err != nil && !heatapi.IsNotFound(err) {
		return err
	}
	if err := reader.Recheck(ctx); err != nil {
		return err
	}
	if err := p.client.Delete(ctx, ref); err != nil {
		return p.writeError("deleting", err)
	}
	if !wait {
		return nil
	}
	watch := p.watch(ref, marker)
	watch.AwaitsDelete = true
	err = p.wait(ctx, watch)
	return p.checkDeleted(ctx, watch.Last, err)
}
