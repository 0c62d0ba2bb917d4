package stack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// Operator plans the actions on a stack that leave its inputs as they are.
type Operator struct {
	*Planner
	// Resources has the paths that the action is for. Hook narrows the hooks to clear to one kind, or is "".
	Resources []string
	Hook      string
	// OnHooks receives the hooks each time that they are read.
	OnHooks func(heatapi.Awaited)

	current *heatapi.Stack
	stored  template.Inputs
	// hasSent says that Heat may have taken this task's request. eventBefore is the stack's last event before that.
	hasSent     bool
	eventBefore string
	// toCancel is the stack as it was during the action that this task set out to cancel.
	toCancel *heatapi.Stack
	// cleared names the hooks that this task has set out to clear.
	cleared []string
}

// planMissing is the plan for a stack that does not exist, which an earlier task may yet create.
func (o *Operator) planMissing(verb string) engine.Plan {
	plan := o.newPlan("", verb)
	plan.NotFound, plan.Missing = true, fmt.Errorf("%w %s", ErrNoStack, o.Name)
	plan.Changes = []engine.Change{{Field: "stack", New: o.Name}}
	return plan
}

// readIdle reads the stack once no action is running. If the running action is the one that joins names, the task
// takes that action's result as its own.
func (o *Operator) readIdle(ctx context.Context, joins string) (err error) {
	for {
		if o.current, o.stored, err = o.read(ctx); err != nil || o.current == nil || !o.current.Busy() {
			return err
		}
		isOurs := o.current.Action() == joins
		if isOurs && !o.Wait {
			return nil
		} else if !isOurs && o.OnBusy == OnBusyFail {
			return o.busyError(ctx, o.current)
		}
		if ended, err := o.awaitRunningAction(ctx, o.current.Ref); err != nil {
			return err
		} else if isOurs && ended.Failed() {
			return o.reportFailure(ctx, ended)
		}
	}
}

// Suspend plans to suspend the stack.
func (o *Operator) Suspend(ctx context.Context) (engine.Plan, error) {
	switch err := o.readIdle(ctx, "SUSPEND"); {
	case err != nil || o.current == nil:
		return o.planMissing("suspended"), err
	case o.current.Action() == "SUSPEND" && !o.current.Failed():
		return o.newPlan("is "+o.current.Status, ""), nil
	}
	reader := o.newReader(o.current, o.stored)
	plan, err := o.planAction(ctx, "suspend", "suspended", reader)
	plan.Impact = func(ctx context.Context) (engine.Impact, error) {
		// A deletion has a step for every resource, with all of its types.
		steps, err := deleteSteps(ctx, reader, o.stored, "")
		for i, step := range steps {
			steps[i] = engine.Step{
				Name: step.Name, Type: step.Type, OtherTypes: step.OtherTypes, Possible: engine.None | engine.Update,
				Disrupts: true, Because: "suspended, if its type can be",
			}
		}
		return o.impactOf(steps...), err
	}
	return plan, err
}

// Resume plans to resume the stack, if it is suspended.
func (o *Operator) Resume(ctx context.Context) (engine.Plan, error) {
	switch err := o.readIdle(ctx, "RESUME"); {
	case err != nil || o.current == nil:
		return o.planMissing("resumed"), err
	case o.current.Action() != "SUSPEND" && o.current.Status != "RESUME_FAILED":
		return o.newPlan("is "+o.current.Status, ""), nil
	}
	return o.planAction(ctx, "resume", "resumed", o.newReader(o.current, o.stored))
}

// Check plans Heat's check of the resources, which is a write on every run.
func (o *Operator) Check(ctx context.Context) (engine.Plan, error) {
	if err := o.readIdle(ctx, "CHECK"); err != nil || o.current == nil {
		return o.planMissing("checked"), err
	}
	o.env.Warn("A check marks a server that is merely stopped as unhealthy, and the next update then replaces it. " +
		"action: mark_healthy removes such a mark, and heat_stack's drift: report finds changes without a write.")
	if o.current.Action() == "SUSPEND" {
		return engine.Plan{}, fmt.Errorf("stack %s is suspended, and a check would mark each of its servers as unhealthy; resume it first", o.Name)
	}
	if o.current.Busy() {
		return o.newPlan("is "+o.current.Status, ""), nil
	} else if o.hasSent { // The request got no clear answer.
		if latest, err := o.client.LatestEventID(ctx, o.current.Ref); err != nil {
			return engine.Plan{}, err
		} else if latest != o.eventBefore && o.current.Action() == "CHECK" {
			return o.newPlan("is "+o.current.Status, ""), o.checkEnd(ctx, "CHECK_COMPLETE")
		}
	}
	return o.planAction(ctx, "check", "checked", o.newReader(o.current, o.stored))
}

// planAction plans a suspend, a resume or a check. What reader has read by then is checked again before the request.
func (o *Operator) planAction(ctx context.Context, action, verb string, reader *evidence.Reader) (engine.Plan, error) {
	if o.current.Failed() && !slices.Contains([]string{"SUSPEND", "RESUME", "CHECK"}, o.current.Action()) {
		// The action's own status would hide the failure, and heat_stack would then take the stack as deployed.
		return engine.Plan{}, fmt.Errorf("%w; it cannot be %s until an update has succeeded", o.client.Diagnose(ctx, o.current), verb)
	}
	return o.planRequest(action, verb, reader.Recheck, strings.ToUpper(action)+"_COMPLETE"), o.checkCloud(ctx, o.current)
}

// planRequest plans a request after which the stack must reach one of the statuses. recheck runs just before the request.
func (o *Operator) planRequest(action, verb string, recheck func(context.Context) error, statuses ...string) engine.Plan {
	plan := o.newPlan("", verb)
	plan.Changes, plan.Notes = []engine.Change{{Field: "status", Old: o.current.Status, New: statuses[0]}}, o.noWaitNote()
	plan.Impact = func(context.Context) (engine.Impact, error) { return o.impactOf(), nil }
	plan.Apply = func(ctx context.Context) error {
		marker, err := o.client.LatestEventID(ctx, o.current.Ref)
		if err == nil {
			err = recheck(ctx)
		}
		if err != nil {
			return err
		}
		err = o.client.Act(ctx, o.current.Ref, action)
		if err == nil || errors.Is(err, transport.ErrUnconfirmed) {
			o.hasSent, o.eventBefore = true, marker
		}
		if heatapi.IsWrongStatus(err) && o.current.Busy() {
			return fmt.Errorf("%w; %w", err, transport.ErrConflict) // The action to cancel has just ended.
		} else if err != nil {
			return o.writeError("acting on", err)
		}
		return o.follow(ctx, marker, statuses...)
	}
	return plan
}

// follow reads the stack after a request. If the task waits, it first waits for the action, and then checks the status.
func (o *Operator) follow(ctx context.Context, marker string, statuses ...string) (err error) {
	if o.Wait {
		watch := o.watch(o.current.Ref, marker)
		watch.ExpectsRollback = statuses[0] == "ROLLBACK_COMPLETE"
		if err := o.wait(ctx, watch); err != nil {
			return err
		}
	}
	if o.current, err = o.client.Show(ctx, o.current.Ref, true); err != nil {
		return err
	}
	if o.onRead(o.current); !o.Wait {
		return nil
	}
	return o.checkEnd(ctx, statuses...)
}

func (o *Operator) checkEnd(ctx context.Context, statuses ...string) error {
	switch {
	case slices.Contains(statuses, o.current.Status):
		return nil
	case o.current.Failed():
		return o.diagnoseEnded(ctx, o.current)
	default:
		return fmt.Errorf("stack %s is %s instead of %s, because someone else started another action on it; check the stack, and run the task again", o.Name, o.current.Status, statuses[0])
	}
}

// impactOf describes an action. It gives no outputs, since only an update plans those.
func (o *Operator) impactOf(steps ...engine.Step) engine.Impact {
	return engine.Impact{Kind: "stack", Name: o.Name, Action: engine.Update, Steps: steps}
}
