package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/base/value"
)

// How often the engine starts over after another writer, and after a write with no clear answer.
const (
	maxStale  = 50
	maxUnsure = 2
)

// Execute binds args to the task and runs it. With check set, it stops before the first write.
func Execute(ctx context.Context, task Task, args *value.Map, run *Run, check bool) Outcome {
	e := engine{task: task, run: run, check: check}
	err := e.execute(ctx, args)
	return e.report(err)
}

type engine struct {
	task  Task
	run   *Run
	check bool
	// plan is the one to report: the latest, unless an earlier one wrote all there was to write.
	plan Plan
	// dismissed says that a doubtful write was taken not to have landed.
	dismissed bool
}

func (e *engine) execute(ctx context.Context, args *value.Map) (err error) {
	defer transport.Recover(&err)
	if err := e.task.Options().Bind(args, &e.run.Secrets); err != nil {
		return err
	}
	for stale, unsure := 0, 0; ; {
		switch err = e.round(ctx); {
		case errors.Is(err, ErrStale) && stale < maxStale:
			stale++
		case errors.Is(err, transport.ErrUnsure) && unsure < maxUnsure:
			unsure++
		case errors.Is(err, transport.ErrUnsure):
			return e.settleDoubt(ctx, err)
		default:
			return err
		}
		// A random pause parts writers that collided.
		if transport.Sleep(ctx, rand.N(time.Duration(20*stale+500*unsure)*time.Millisecond)) != nil {
			return err
		}
	}
}

func (e *engine) round(ctx context.Context) error {
	plan, err := e.observe(ctx)
	if err != nil {
		return err
	}
	if plan.Apply == nil && plan.Missing == nil {
		e.reviveDoubt()
	}
	if plan.Apply != nil || !e.run.Wrote() {
		e.plan = plan
	}
	if e.check {
		return e.rehearse(ctx, plan)
	}
	if plan.Missing != nil {
		return plan.Missing
	}
	if plan.Apply != nil {
		e.dismissDoubt(plan)
		if err := plan.Apply(transport.AllowWrites(ctx, &e.run.ledger)); err != nil {
			return err
		}
	}
	if plan.Tidy != nil {
		return plan.Tidy()
	}
	return nil
}

// observe trusts what earlier tasks kept only as far as it finds everything there and as wanted.
func (e *engine) observe(ctx context.Context) (Plan, error) {
	plan, err := e.task.Observe(ctx, e.run)
	if e.run.Recheck == nil || err == nil && plan.Apply == nil && plan.Missing == nil && !plan.NotFound {
		return plan, err
	}
	recheck := e.run.Recheck
	e.run.Recheck = nil
	outdated := recheck(ctx)
	if err == nil || errors.Is(outdated, ErrStale) {
		err = outdated
	}
	return plan, err
}

// settleDoubt takes a last look after a write with no clear answer, so that the verdict is a fact.
func (e *engine) settleDoubt(ctx context.Context, failure error) error {
	plan, err := e.task.Observe(ctx, e.run)
	if err == nil && plan.Apply == nil && plan.Missing == nil && plan.Tidy == nil {
		return nil
	} else if err == nil && plan.Apply != nil {
		e.dismissDoubt(plan)
	}
	return failure
}

// dismissDoubt takes a difference that is still there as proof that a doubtful write did not land.
func (e *engine) dismissDoubt(plan Plan) {
	if !plan.Regardless && e.run.ledger.Unsure.Swap(false) {
		e.dismissed = true
	}
}

// reviveDoubt takes a difference that has gone after all as a sign that the write landed late.
func (e *engine) reviveDoubt() {
	if e.dismissed {
		e.run.ledger.Unsure.Store(true)
	}
}

func (e *engine) rehearse(ctx context.Context, plan Plan) error {
	missing := plan.Missing
	if missing == nil && plan.Rehearse != nil {
		missing = plan.Rehearse(ctx)
		if _, mendable := errors.AsType[MissingError](missing); !mendable {
			return missing
		}
	}
	if missing != nil {
		e.run.Warn("A real run fails unless an earlier task mends this: %v", missing)
	}
	return nil
}
