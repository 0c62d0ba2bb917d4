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

// mode says how far an execution goes.
type mode int

const (
	applying mode = iota
	checking
	// rehearsing plans a part of a real run, before any part writes. Unlike checking, it accepts no unknown inputs.
	rehearsing
)

// execution is one task on its way through the engine.
type execution struct {
	job  Job
	task Task
	run  *Run
	mode mode
	// isPart leaves the cleanup until every part has succeeded.
	isPart bool
	// isAnnouncing is set while a real run shows its plan, so that the outcome reads as in check mode.
	isAnnouncing bool
	// guard is nil unless the task has the option prevent. expected is nil unless expect_plan is given.
	guard    *Guard
	expected *expectation
	// unknown says why the task cannot be prepared yet, or is nil. unset names the options that are left out.
	unknown error
	unset   []string
	// parts is nil unless the task consists of others.
	parts *partsExecution
	// basis and impact belong to the latest plan, even if it was refused. foreseen is the result of its Foresee.
	basis    *Basis
	impact   Impact
	foreseen *value.Map
	// reported is the latest observation, or the last one that led to a write if nothing differs any more.
	reported observation
}

// observation is a plan that has passed the guard.
type observation struct {
	Plan
	// table shows the plan's impact. It is empty for a task without a guard.
	table string
}

func (e *execution) wrote() bool { return e.run.Wrote() || e.parts != nil && e.parts.wrote() }

// isPending tells whether the latest plan has something to write.
func (e *execution) isPending() bool {
	return !e.reported.isConverged() || e.parts != nil && e.parts.isPending()
}

// converge observes and applies until the task has an outcome.
func (e *execution) converge(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for conflicts, unconfirmed := 0, 0; ; {
		err := e.attempt(ctx)
		switch {
		case e.parts != nil: // Each part has had its own retries.
			return err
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
	plan, err := e.observe(ctx)
	if err != nil {
		return err
	}
	if plan.Parts != nil {
		e.parts = &partsExecution{Parts: plan.Parts, whole: e}
		return e.parts.execute(ctx)
	}
	e.updateLedger(plan.Plan)
	if plan.Apply != nil || !e.run.Wrote() {
		e.reported = plan
	}
	if e.mode != applying {
		return e.dryRun(ctx, plan.Plan)
	}
	if plan.Missing != nil {
		return plan.Missing
	}
	if plan.Apply != nil {
		e.announce()
		if err := plan.Apply(transport.AllowWrites(ctx, &e.run.ledger)); err != nil {
			return err
		}
	}
	if plan.Cleanup != nil && !e.isPart {
		return plan.Cleanup()
	}
	return nil
}

// observe is the only call of a task's Observe, so no plan can bypass the guard. Unless the object is there and needs
// no change, it also runs the deferred checks. They run while the plan is assessed, which saves a round trip.
func (e *execution) observe(ctx context.Context) (observation, error) {
	if e.guard != nil && !e.run.Wrote() { // An earlier impact stays in the result only if it led to a write.
		e.returnImpact(nil, Impact{Action: None})
	}
	e.foreseen, e.run.forecasts = nil, value.MapOf()
	plan, err := e.plan(ctx)
	if err == nil && plan.isConverged() && !plan.NotFound {
		return e.assess(ctx, plan)
	}
	checks := parallel.Start(func() error { return e.run.RunDeferredChecks(ctx) })
	assessed := observation{Plan: plan}
	if err == nil {
		assessed, err = e.assess(ctx, plan)
	}
	if failed := <-checks; err == nil || errors.Is(failed, transport.ErrConflict) {
		err = failed
	}
	return assessed, err
}

// assess works out a plan's impact, and checks it against the guard and the expected plan.
func (e *execution) assess(ctx context.Context, plan Plan) (observation, error) {
	if e.guard == nil && plan.Apply != nil {
		e.foresee(plan, Impact{})
	}
	switch {
	case e.guard == nil || plan.Apply == nil && (plan.Basis == nil || e.run.Wrote()):
		return observation{Plan: plan}, nil
	case plan.Apply == nil:
		e.returnImpact(plan.Basis, Impact{Action: None})
		return observation{Plan: plan}, nil
	case plan.Impact == nil:
		e.returnImpact(nil, Impact{Action: Update, Steps: []Step{Anything("", "(unknown: what the write does)")}})
		return observation{Plan: plan}, cmp.Or(e.guard.checkUnknown(plan.Subject), e.expected.check(plan.Subject, nil, Impact{}))
	}
	impact, err := plan.Impact(ctx)
	if err != nil {
		return observation{}, err
	}
	e.returnImpact(plan.Basis, impact)
	for _, step := range impact.Steps {
		if step.Warning != "" {
			e.run.Warn("%s", step.Warning)
		}
	}
	e.foresee(plan, impact)
	unexpected := e.expected.check(impact.Kind+" "+impact.Name, e.basis, impact)
	return observation{plan, impact.table()}, cmp.Or(e.guard.Check(impact), unexpected, impact.failure())
}

func (e *execution) foresee(plan Plan, impact Impact) {
	if e.mode != applying && plan.Foresee != nil {
		e.foreseen = plan.Foresee(impact)
	}
}

func (e *execution) returnImpact(basis func() Basis, impact Impact) {
	if e.basis, e.impact = nil, impact; basis != nil {
		e.basis = new(basis())
	}
	e.run.Return(impactKey, impact.result(e.basis))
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
		e.warnOfMissing(missing)
	}
	return nil
}

func (e *execution) warnOfMissing(missing error) {
	if e.mode == checking {
		e.run.Warn("A real run fails unless an earlier task fixes this: %v", missing)
	}
}
