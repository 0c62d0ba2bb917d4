package engine

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// How often a task starts over after a conflict, and after a write that got no clear answer.
const (
	maxConflicts   = 50
	maxUnconfirmed = 2
)

// execution is one task on its way through the engine.
type execution struct {
	task  Task
	run   *Run
	check bool
	// guard is nil unless the task has the option prevent.
	guard *Guard
	// reported is the latest observation, or the last one that led to a write if nothing differs any more.
	reported observation
}

// observation is a plan that has passed the guard.
type observation struct {
	Plan
	// table shows the plan's impact. It is empty for a task without a guard.
	table string
}

func (e *execution) bind(args *value.Map) error {
	options := e.task.Options()
	e.guard = guardAmong(options)
	return options.Bind(args, e.run.Secrets)
}

func (e *execution) execute(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := e.task.Prepare(ctx, e.run); err != nil {
		return err
	}
	for conflicts, unconfirmed := 0, 0; ; {
		err := e.attempt(ctx)
		switch {
		case errors.Is(err, transport.ErrConflict) && conflicts < maxConflicts:
			conflicts++
		case errors.Is(err, transport.ErrUnconfirmed) && unconfirmed < maxUnconfirmed:
			unconfirmed++
		case errors.Is(err, transport.ErrUnconfirmed):
			return e.checkLastWrite(ctx, err)
		default:
			return err
		}
		// The pause is random, so that writers that collided do not collide again.
		if parallel.Sleep(ctx, rand.N(time.Duration(20*conflicts+500*unconfirmed)*time.Millisecond)) != nil {
			return err
		}
	}
}

// attempt observes once, and then applies the plan or, in check mode, tries its dry run.
func (e *execution) attempt(ctx context.Context) error {
	plan, err := e.observeAndRevalidate(ctx)
	if err != nil {
		return err
	}
	e.updateLedger(plan.Plan)
	if plan.Apply != nil || !e.run.Wrote() {
		e.reported = plan
	}
	if e.check {
		return e.dryRun(ctx, plan.Plan)
	}
	if plan.Missing != nil {
		return plan.Missing
	}
	if plan.Apply != nil {
		if err := plan.Apply(transport.AllowWrites(ctx, &e.run.ledger)); err != nil {
			return err
		}
	}
	if plan.Cleanup != nil {
		return plan.Cleanup()
	}
	return nil
}

// observeAndRevalidate revalidates a cached token, unless the object is there and needs no change.
func (e *execution) observeAndRevalidate(ctx context.Context) (observation, error) {
	plan, err := e.observe(ctx)
	if err == nil && plan.isConverged() && !plan.NotFound {
		return plan, nil
	}
	if outdated := e.run.Revalidate(ctx); err == nil || errors.Is(outdated, transport.ErrConflict) {
		err = outdated
	}
	return plan, err
}

// observe is the only call of a task's Observe, so no plan can bypass the guard.
func (e *execution) observe(ctx context.Context) (observation, error) {
	if e.guard != nil && !e.run.Wrote() { // An earlier impact stays in the result only if it led to a write.
		e.run.Return(impactKey, Impact{Action: None}.result())
	}
	plan, err := e.task.Observe(ctx, e.run)
	if err != nil || e.guard == nil || plan.Apply == nil {
		return observation{Plan: plan}, err
	}
	if plan.Impact == nil {
		return observation{Plan: plan}, e.guard.checkUnknown(plan.Subject)
	}
	impact, err := plan.Impact(ctx)
	if err != nil {
		return observation{}, err
	}
	e.run.Return(impactKey, impact.result())
	for _, step := range impact.Steps {
		if step.Warning != "" {
			e.run.Warn("%s", step.Warning)
		}
	}
	return observation{plan, impact.table()}, cmp.Or(e.guard.Check(impact), impact.failure())
}

// updateLedger uses a new observation as evidence of whether an unconfirmed write landed.
func (e *execution) updateLedger(plan Plan) {
	switch {
	case plan.isConverged():
		e.run.ledger.ObjectIsAsDesired()
	case plan.Apply != nil && !plan.Forced:
		e.run.ledger.ObjectStillDiffers()
	}
}

// checkLastWrite observes once more after the last write got no clear answer. The task succeeds if
// the object is as desired after all.
func (e *execution) checkLastWrite(ctx context.Context, failure error) error {
	plan, err := e.observe(ctx)
	if err != nil {
		return failure
	}
	if e.updateLedger(plan.Plan); plan.isConverged() && plan.Cleanup == nil {
		return nil
	}
	return failure
}

func (e *execution) dryRun(ctx context.Context, plan Plan) error {
	missing := plan.Missing
	if missing == nil && plan.DryRun != nil {
		err := plan.DryRun(ctx)
		if _, isMissing := errors.AsType[transport.MissingError](err); !isMissing {
			return err
		}
		missing = err
	}
	if missing != nil {
		e.run.Warn("A real run fails unless an earlier task fixes this: %v", missing)
	}
	return nil
}
