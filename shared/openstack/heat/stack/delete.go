package stack

import (
	"context"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// Absent plans the stack's deletion.
func (p *Planner) Absent(ctx context.Context) (engine.Plan, error) {
	plan := p.newPlan("is absent", "deleted")
	plan.NotFound = true
	ref, err := p.client.Find(ctx, p.Name)
	if ref == nil {
		return plan, err
	}
	current, err := p.client.Show(ctx, *ref, false)
	if err == nil && !current.Deleted() {
		err = p.generateInputs(current)
	}
	switch {
	case heatapi.IsNotFound(err):
		return plan, nil
	case err != nil:
		return plan, err
	case current.Deleted() || current.Status == "DELETE_IN_PROGRESS":
		if !p.Wait {
			plan.State = "is " + current.Status
			return plan, nil
		}
		ended, err := p.awaitRunningAction(ctx, *ref)
		return plan, p.checkDeleted(ctx, ended, err)
	}
	plan.Changes = []engine.Change{{Field: "stack", Old: current.Name}}
	plan.Notes = p.noWaitNote()
	plan.Apply = func(ctx context.Context) error { return p.delete(ctx, current.Ref, p.Wait) }
	plan.Impact = func(ctx context.Context) (engine.Impact, error) { return p.deleteImpact(ctx, current.Ref) }
	return plan, p.checkCloud(ctx, current)
}

func (p *Planner) delete(ctx context.Context, ref heatapi.Ref, wait bool) error {
	marker, err := p.client.LatestEventID(ctx, ref)
	if err != nil && !heatapi.IsNotFound(err) {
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
