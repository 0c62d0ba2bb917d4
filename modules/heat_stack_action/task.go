package heatstackaction

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/evidence"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/stack"
	"tenon/shared/openstack/heat/stacktask"
	"tenon/shared/openstack/heat/template"
)

// The actions that take more options than the others.
const (
	cancel      = "cancel"
	replace     = "replace"
	markHealthy = "mark_healthy"
	clearHook   = "clear_hook"
)

type task struct {
	connection     evidence.Connector
	spec           stack.Spec
	action         string
	guard          engine.Guard
	timeoutSeconds int

	operator stack.Operator
	current  *heatapi.Stack
}

func newTask() engine.Task { return &task{connection: new(evidence.Connection)} }

func (t *task) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &t.spec.Name, Required: true, Help: "The stack's name or id."},
		{
			Name: "action", Into: &t.action, Required: true, Help: "What to do.",
			Choices: []string{"suspend", "resume", "check", cancel, replace, markHealthy, clearHook},
		},
		{
			Name: "resources", Into: &t.operator.Resources,
			Help: "Resources by their paths, as in a plan: `web/0/server`. `replace` needs some. For `mark_healthy` and " +
				"`clear_hook`, omitted means all.",
		},
		{
			Name: "hook", Into: &t.operator.Hook, Help: "For `clear_hook`, the kind of hook. Omitted, any.",
			Choices: []string{"pre-create", "post-create", "pre-update", "post-update", "pre-delete", "post-delete"},
		},
		{Name: "rollback", Into: &t.spec.Rollback, Help: "For `cancel`, whether Heat undoes the update. Omitted, it does. A create is never undone."},
		{
			Name: "on_busy", Into: &t.spec.OnBusy, Default: stack.OnBusyWait, Choices: []string{stack.OnBusyWait, stack.OnBusyFail},
			Help: "What to do if someone else's action is running. `cancel` and `clear_hook` are for such an action.",
		},
		t.guard.Option(),
		{Name: "wait", Into: &t.spec.Wait, Default: true, Help: "Wait for Heat to finish or, after `clear_hook`, to reach another hook."},
		{
			Name: "timeout", Into: &t.timeoutSeconds, Aliases: []string{"wait_timeout"}, Default: 3600, Min: 1,
			Help: "How many seconds to wait. Heat's own limit stays as the stack has it.",
		},
	}, t.connection.Options()...)
}

// validate refuses an option that the action does not take, because ignoring it could affect more than the user meant.
func (t *task) validate() error {
	resources := t.operator.Resources
	switch {
	case resources != nil && !slices.Contains([]string{replace, markHealthy, clearHook}, t.action):
		return fmt.Errorf("action %s is for the whole stack, so it takes no resources; remove the option resources", t.action)
	case len(resources) == 0 && (resources != nil || t.action == replace):
		return fmt.Errorf("option resources: action %s needs the path of at least one resource", t.action)
	case t.operator.Hook != "" && t.action != clearHook:
		return errors.New("option hook is only for action clear_hook")
	case t.spec.Rollback != nil && t.action != cancel:
		return errors.New("option rollback is only for action cancel")
	default:
		return heatapi.CheckName(t.spec.Name)
	}
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	if err := t.validate(); err != nil {
		return err
	}
	t.spec.WaitTimeout, t.spec.ProtectedTypes = time.Duration(t.timeoutSeconds)*time.Second, t.guard.Types()
	if t.operator.Resources != nil {
		t.operator.Resources = value.Distinct(t.operator.Resources)
	}
	if t.action == replace { // A replacement is a partial update that changes no input.
		t.spec.Replace, t.spec.Partial = t.operator.Resources, true
		if t.spec.Inputs, err = template.Load(ctx, run.Files, template.Sources{}); err != nil {
			return err
		}
	}
	client, err := t.connection.Connect(ctx, run.Env)
	if err != nil {
		return err
	}
	t.operator.Planner = stack.NewPlanner(t.spec, client, run.Env)
	t.operator.Services = t.connection
	t.operator.OnRead = func(current *heatapi.Stack) { t.current = current; stacktask.ReturnStack(run, current) }
	t.operator.OnHooks = func(awaited heatapi.Awaited) { run.Return("hooks", awaited.HooksResult()) }
	return nil
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	plan, err := t.plan(ctx, run)
	// The plan would lack what the action does to the stacks above. Resuming only undoes such an action.
	if plan.Apply != nil && t.current != nil && t.current.ParentID != "" && t.action != "resume" {
		return engine.Plan{}, fmt.Errorf("stack %s is nested in stack %s; name the top stack, and give paths in resources", t.spec.Name, t.current.ParentID)
	}
	return plan, err
}

func (t *task) plan(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	switch t.action {
	case "suspend":
		return t.operator.Suspend(ctx)
	case "resume":
		return t.operator.Resume(ctx)
	case "check":
		return t.operator.Check(ctx)
	case cancel:
		return t.operator.Cancel(ctx)
	case markHealthy:
		return t.operator.MarkHealthy(ctx)
	case clearHook:
		return t.operator.ClearHooks(ctx)
	default:
		return t.operator.Replacing(ctx, run)
	}
}
