package engine

import (
	"context"

	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// Job is a task and the arguments that a user gave it.
type Job struct {
	Task Task
	Args *value.Map
	// Forecasts holds the forecasts from the outcomes of the run's earlier tasks. Only check mode reads it.
	Forecasts *value.Map
	// AwaitsFiles makes check mode assume that an earlier task would create a file that is missing.
	AwaitsFiles bool
	// BeforeWriting is given what check mode would return, once, before a real run's first write. It may be nil.
	BeforeWriting func(Outcome)
}

// Execute runs one job. In check mode it stops before the first write.
func Execute(ctx context.Context, env *runenv.Env, job Job, check bool) Outcome {
	how := applying
	if check {
		how = checking
	}
	e := newExecution(env, job, how)
	return e.report(parallel.Try(func() error { return e.execute(ctx) }))
}

func newExecution(env *runenv.Env, job Job, how mode) *execution {
	run := &Run{Env: env.ForTask(), Args: job.Args, returned: value.MapOf(), forecasts: value.MapOf()}
	if how == checking {
		run.Forecasts, run.AwaitsWrites = job.Forecasts, job.Forecasts.Len() > 0
	}
	return &execution{job: job, task: job.Task, run: run, mode: how}
}

func (e *execution) execute(ctx context.Context) error {
	if err := e.bind(); err != nil {
		return err
	}
	if err := e.prepare(ctx); err != nil {
		return err
	}
	return e.converge(ctx)
}
