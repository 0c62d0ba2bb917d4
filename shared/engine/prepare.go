package engine

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"tenon/shared/base/placeholder"
)

// bind sets the task's options, and registers the secret ones. Only check mode takes a placeholder.
func (e *execution) bind() error {
	options := e.task.Options()
	known, args, held, leftOut := options.WithoutUnknown(e.job.Args, e.run.Secrets)
	if err := known.Bind(args, e.run.Secrets); err != nil {
		return err
	} else if held != nil && e.mode != checking {
		return held[0]
	}
	ignored, err := options.Ignored(e.job.Args)
	if err != nil {
		return err
	} else if ignored != nil {
		e.run.Warn("These options have no effect with state %s: %s.", options.State(), strings.Join(ignored, ", "))
	}
	for _, unknown := range leftOut {
		e.unknown = cmp.Or[error](e.unknown, unknown)
		e.unset = append(e.unset, strings.TrimPrefix(unknown.Where, "option "))
	}
	if e.guard = guardAmong(options); e.job.Args.Get("prevent") == "" {
		e.run.Warn("Option prevent is empty, so it guards nothing.")
	}
	if given := expectedAmong(options); given != nil {
		e.expected = &expectation{given: given}
	}
	return nil
}

func (e *execution) prepare(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := e.expected.load(ctx, e.run.Files); err != nil || e.unknown != nil {
		return err
	}
	err := e.task.Prepare(ctx, e.run)
	_, isUnknown := errors.AsType[placeholder.Error](err)
	if e.mode == checking && (isUnknown || e.job.AwaitsFiles && errors.Is(err, fs.ErrNotExist)) {
		e.unknown, err = err, nil
	}
	return err
}

// plan observes or, if the task could not be prepared, plans for the worst.
func (e *execution) plan(ctx context.Context) (Plan, error) {
	if e.unknown == nil {
		return e.task.Observe(ctx, e.run)
	}
	worst := Plan{
		Subject: "The task's object", Verb: "changed", Destroys: Replace | Delete,
		Notes:   []string{"Some of its inputs are not known yet, so the plan allows for anything."},
		Changes: []Change{{Field: "inputs", New: "(not known yet)"}},
		Apply:   func(context.Context) error { return e.unknown },
	}
	if name := e.job.Args.Text("name"); name != "" {
		worst.Subject = name
	}
	if unknown, isUnknown := errors.AsType[placeholder.Error](e.unknown); isUnknown {
		worst.Changes = []Change{{Field: strings.TrimPrefix(unknown.Where, "option "), New: unknown.Text}}
	} else {
		e.warnOfMissing(e.unknown)
	}
	if guesser, canGuess := e.task.(Guesser); canGuess {
		return guesser.Guess(ctx, e.run, worst, e.unset)
	}
	return worst, nil
}

// Unread is the Guess of a task that only reads. It plans no change, and returns each of the keys as not known yet.
func Unread(run *Run, worst Plan, keys ...string) Plan {
	for _, key := range keys {
		run.Return(key, worst.Changes[0].New)
	}
	run.Warn("Nothing was read, because some of the task's inputs are not known yet.")
	return Plan{Subject: "The answer", State: "is not known yet"}
}
