package stack

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// Cancel plans to stop a running create or update. An update is rolled back unless Rollback is false.
func (o *Operator) Cancel(ctx context.Context) (plan engine.Plan, err error) {
	if o.current, o.stored, err = o.read(ctx); err != nil || o.current == nil {
		return o.planMissing("stopped"), err
	}
	if o.toCancel == nil {
		o.toCancel = o.current
	}
	action := o.toCancel.Action()
	request, verb, statuses := "cancel_without_rollback", "stopped", []string{action + "_FAILED"}
	if action == "UPDATE" && (o.Rollback == nil || *o.Rollback) {
		request, verb, statuses = "cancel_update", "rolled back", []string{"ROLLBACK_COMPLETE"}
	} else if o.toCancel.RollbackEnabled { // The legacy engine goes by the stack's own setting too.
		statuses = append(statuses, "ROLLBACK_COMPLETE")
	}
	switch {
	case o.current.Status == "ROLLBACK_IN_PROGRESS": // It has been cancelled already.
		marker, err := o.client.LatestEventID(ctx, o.current.Ref)
		if err == nil {
			err = o.follow(ctx, marker, "ROLLBACK_COMPLETE")
		}
		return o.newPlan("is "+o.current.Status, ""), err
	case !o.isActionToCancel(o.current) && o.hasSent:
		return o.newPlan("is "+o.current.Status, ""), o.checkEnd(ctx, statuses...)
	case !o.current.Busy():
		return o.newPlan("is "+o.current.Status+", with nothing to cancel", ""), nil
	case !o.isActionToCancel(o.current):
		return plan, fmt.Errorf("the action to cancel has ended, and stack %s is now %s with another action, which is left alone", o.Name, o.current.Status)
	case action != "CREATE" && action != "UPDATE":
		return plan, fmt.Errorf("stack %s is %s, and Heat can cancel only a create or an update", o.Name, o.current.Status)
	case action == "CREATE" && o.Rollback != nil && *o.Rollback:
		return plan, fmt.Errorf("Heat cannot roll back the create of stack %s; cancel it without rollback, or delete the stack", o.Name) //nolint:staticcheck // Heat is a name.
	}
	if plan = o.planRequest(request, verb, o.recheckActionToCancel, statuses...); slices.Contains(statuses, "ROLLBACK_COMPLETE") {
		plan.Impact = o.rollbackImpact
	}
	return plan, o.checkCloud(ctx, o.current)
}

// isActionToCancel tells whether the action that the task first saw is still running. Another task that was waiting
// may start a new action as soon as that one ends.
func (o *Operator) isActionToCancel(now *heatapi.Stack) bool {
	return now.Busy() && now.ID == o.toCancel.ID && now.Status == o.toCancel.Status && now.UpdatedAt == o.toCancel.UpdatedAt
}

func (o *Operator) recheckActionToCancel(ctx context.Context) error {
	now, err := o.client.Show(ctx, o.current.Ref, false)
	if err == nil && !o.isActionToCancel(now) {
		return transport.ErrConflict
	}
	return err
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
