package engine

import (
	"context"

	"golang.org/x/sync/errgroup"

	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
)

// Job is a task and the arguments that a user gave it.
type Job struct {
	Task Task
	Args *value.Map
}

// Execute runs one job. In check mode it stops before the first write.
func Execute(ctx context.Context, env *runenv.Env, job Job, check bool) Outcome {
	return ExecuteAll(ctx, env, []Job{job}, check, 1)[0]
}

// ExecuteAll runs independent jobs, up to concurrency at a time. Each has its own ledger, plan and
// outcome, and the failure of one does not stop the others.
func ExecuteAll(ctx context.Context, env *runenv.Env, jobs []Job, check bool, concurrency int) []Outcome {
	executions := make([]*execution, len(jobs))
	errs := make([]error, len(jobs))
	for i, job := range jobs {
		e := &execution{task: job.Task, check: check, run: &Run{Env: env.ForTask(), returned: value.MapOf()}}
		// Binding registers the secret options, so all of them are masked before any job shows progress.
		executions[i], errs[i] = e, parallel.Try(func() error { return e.bind(job.Args) })
	}
	var group errgroup.Group
	group.SetLimit(max(concurrency, 1))
	for i, e := range executions {
		if errs[i] == nil {
			group.Go(func() error {
				errs[i] = parallel.Try(func() error { return e.execute(ctx) })
				return nil
			})
		}
	}
	_ = group.Wait() // Each job's error is in its own outcome.

	// The reports come last, because one job may learn a secret that another's result holds.
	outcomes := make([]Outcome, len(jobs))
	for i, e := range executions {
		outcomes[i] = e.report(errs[i])
	}
	return outcomes
}
