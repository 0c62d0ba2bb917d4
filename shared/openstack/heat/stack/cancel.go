package stack

import (
	"context"
	"fmt"

	"tenon/shared/engine"
)

// Cancel plans to stop a running create or update. An update is rolled back unless Rollback is false.
func (o *Operator) Cancel(ctx context.Context) (plan engine.Plan, err error) {
	if o.current, o.stored, err = o.read(ctx); err != nil || o.current == nil {
		return o.planMissing("stopped"), err
	}
	action := o.current.Action()
	rollsBack := action == "UPDATE" && (o.Rollback == nil || *o.Rollback)
	switch {
	case !o.current.Busy() && o.sentAt != nil && o.current.Status == "ROLLBACK_FAILED":
		return plan, o.client.Diagnose(ctx, o.current)
	case !o.current.Busy():
		return o.newPlan("is "+o.current.Status+", with nothing to cancel", ""), nil
	case action == "ROLLBACK": // An earlier run has cancelled it.
		marker, err := o.client.LatestEventID(ctx, o.current.Ref)
		if err == nil {
			err = o.follow(ctx, marker, "ROLLBACK_COMPLETE")
		}
		return o.newPlan("is "+o.current.Status, ""), err
	case action != "CREATE" && action != "UPDATE":
		return plan, fmt.Errorf("stack %s is %s, and Heat can cancel only a create or an update", o.Name, o.current.Status)
	case action == "CREATE" && o.Rollback != nil && *o.Rollback:
		return plan, fmt.Errorf("Heat cannot roll back the create of stack %s; cancel it without rollback, or delete the stack", o.Name) //nolint:staticcheck // Heat is a name.
	}
	if plan = o.planRequest("cancel_without_rollback", "stopped", action+"_FAILED", nil); rollsBack {
		plan = o.planRequest("cancel_update", "rolled back", "ROLLBACK_COMPLETE", nil)
	}
	if rollsBack || o.current.RollbackEnabled { // The legacy engine goes by the stack's own setting too.
		plan.Impact = o.rollbackImpact
	}
	return plan, o.checkCloud(ctx, o.current)
}

// rollbackImpact names what the running update has touched. Heat does not show the inputs that it would go back to.
func (o *Operator) rollbackImpact(ctx context.Context) (engine.Impact, error) {
	touched, err := o.client.Touched(ctx, o.current)
	var steps []engine.Step
	for _, r := range touched {
		step := engine.Step{Name: r.Path, Type: r.Type, OtherTypes: []string{engine.Any}, Disrupts: true}
		switch r.Action {
		case "CREATE":
			step.Possible, step.Because = engine.Replace|engine.Delete, "the update made it"
		case "DELETE":
			step.Possible, step.Because = engine.Add|engine.Replace, "the update deleted it, so it comes back as a new one"
		default:
			step.Possible, step.Because = engine.Update|engine.Replace, "the update changed it"
		}
		steps = append(steps, step)
	}
	return o.impactOf(append(steps, engine.Anything("", "(unknown: the inputs that the rollback goes back to)"))...), err
}
