package stack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// hookInterval is the time between two polls for a hook. A stack counts as paused only after two polls in a row,
// because it also looks idle between one resource and the next.
const hookInterval = time.Second

// ClearHooks plans to let a paused action go on. It first waits for the action to reach a hook.
func (o *Operator) ClearHooks(ctx context.Context) (plan engine.Plan, err error) {
	const verb = "continued"
	switch o.current, o.stored, err = o.read(ctx); {
	case err != nil || o.current == nil && (o.cleared != nil || strings.HasSuffix(o.Hook, "-delete")):
		return o.newPlan("is absent", ""), err
	case o.current == nil:
		return o.planMissing(verb), nil
	}
	awaited, err := o.awaitPause(ctx, o.chosenHooksReached())
	if err == nil && o.current.Action() != "DELETE" {
		_, err = o.findResources(awaited.Resources, o.Resources)
	}
	hooks := o.chosen(awaited.Hooks)
	if o.cleared != nil { // A retry must not clear the hooks that the first attempt led to.
		hooks = slices.DeleteFunc(hooks, func(hook heatapi.Hook) bool { return !slices.Contains(o.cleared, hook.String()) })
	}
	if unreached := o.unreached(awaited); err == nil && o.current.Busy() && unreached != nil {
		plan = o.planMissing(verb)
		plan.Missing = fmt.Errorf("stack %s has not reached a hook of %s, so none was cleared%s", o.Name, strings.Join(unreached, ", "), awaited.Explanation())
		return plan, nil
	} else if err != nil || len(hooks) == 0 {
		return o.newPlan("is "+o.current.Status+", with no such hook to clear"+awaited.Explanation(), ""), cmp.Or(err, o.failure(ctx))
	}
	plan = o.newPlan("", verb)
	var names []string
	for _, hook := range hooks {
		names = append(names, hook.Kind+" of "+hook.Path)
	}
	plan.Changes, plan.Notes = []engine.Change{{Field: "hooks", Old: names}}, o.noWaitNote()
	plan.Impact = func(context.Context) (engine.Impact, error) { return o.impactOf(o.stepsPast(hooks)...), nil }
	plan.Apply = func(ctx context.Context) error { return o.clear(ctx, hooks) }
	return plan, nil
}

// chosenHooksReached returns a function that tells whether the action has reached the hooks to clear. Without
// Resources, two polls in a row must find the same number of hooks, because Heat reaches them one by one.
func (o *Operator) chosenHooksReached() func(heatapi.Awaited) bool {
	countBefore := 0
	return func(awaited heatapi.Awaited) bool {
		if o.Resources != nil {
			return o.unreached(awaited) == nil
		}
		count := len(o.chosen(awaited.Hooks))
		isSteady := count > 0 && count == countBefore
		countBefore = count
		return isSteady
	}
}

// unreached returns those of Resources whose hook the running action is neither at nor past.
func (o *Operator) unreached(awaited heatapi.Awaited) (paths []string) {
	reached := o.chosen(slices.Concat(awaited.Hooks, awaited.Passed))
	for _, path := range o.Resources {
		if !slices.ContainsFunc(reached, func(hook heatapi.Hook) bool { return hook.Path == path }) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (o *Operator) failure(ctx context.Context) error {
	if !o.current.Failed() {
		return nil
	}
	return o.client.Diagnose(ctx, o.current)
}

func (o *Operator) chosen(all []heatapi.Hook) (hooks []heatapi.Hook) {
	for _, hook := range all {
		if (o.Resources == nil || slices.Contains(o.Resources, hook.Path)) && (o.Hook == "" || o.Hook == hook.Kind) {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

func (o *Operator) stepsPast(hooks []heatapi.Hook) (steps []engine.Step) {
	possible := map[string]engine.Actions{"pre-create": engine.Add, "pre-update": engine.None | engine.Update | engine.Replace, "pre-delete": engine.Delete}
	for _, hook := range hooks {
		if actions := possible[hook.Kind]; actions != 0 {
			steps = append(steps, engine.Step{
				Name: hook.Path, Type: hook.Type, OtherTypes: []string{engine.Any}, Possible: actions, Disrupts: actions != engine.Add,
				Because: "its hook " + hook.Kind + " is cleared",
			})
		}
	}
	if o.current.Action() == "CREATE" {
		return steps
	}
	return append(steps, engine.Anything("", "(unknown: what the rest of the running action does)"))
}

func (o *Operator) clear(ctx context.Context, hooks []heatapi.Hook) error {
	for _, hook := range hooks {
		o.cleared = append(o.cleared, hook.String())
	}
	for _, hook := range hooks {
		if err := o.client.ClearHook(ctx, hook); heatapi.IsWrongStatus(err) {
			return fmt.Errorf("clearing %s: %w; %w", hook, err, transport.ErrConflict)
		} else if err != nil {
			return fmt.Errorf("clearing %s: %w", hook, err)
		}
	}
	awaited, err := o.awaitPause(ctx, func(heatapi.Awaited) bool { return false })
	if err == nil && o.Wait && len(awaited.Hooks) > 0 {
		o.env.Warn("Stack %s now waits for %s.", o.Name, awaited)
	}
	return cmp.Or(err, o.failure(ctx))
}

// awaitPause polls until the action ends, only hooks hold it up, or isEnough says so. A task that does not wait looks once.
func (o *Operator) awaitPause(ctx context.Context, isEnough func(heatapi.Awaited) bool) (awaited heatapi.Awaited, err error) {
	for before := ""; ; {
		current, err := o.client.Show(ctx, o.current.Ref, false)
		if err == nil && !current.Deleted() {
			awaited, err = o.client.Awaited(ctx, current)
		}
		if heatapi.IsNotFound(err) || err == nil && current.Deleted() {
			o.current.Status = "DELETE_COMPLETE"
			o.onRead(nil)
			return heatapi.Awaited{}, nil
		} else if err != nil {
			return awaited, err
		}
		o.current = current
		o.OnHooks(awaited)
		isPaused := len(awaited.Hooks) > 0 && len(awaited.Working) == 0
		if !current.Busy() || !o.Wait || isEnough(awaited) || isPaused && awaited.String() == before {
			return awaited, o.readAgain(ctx, current.Ref)
		} else if time.Now().After(o.deadline) {
			return awaited, fmt.Errorf("%w waiting for stack %s (%s)%s", heatapi.ErrTimedOut, o.Name, current.Status, awaited.Explanation())
		}
		if awaited.String() != before && awaited.String() != "" {
			o.env.Progress("Stack %s is waiting for %s.", o.Name, awaited)
		}
		before = awaited.String()
		if err := parallel.Sleep(ctx, hookInterval); err != nil {
			return awaited, err
		}
	}
}
