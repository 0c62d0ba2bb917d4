package engine_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/files"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

func TestEachJobHasItsOwnLedgerWarningsAndResult(t *testing.T) {
	kinds := []struct {
		plan            func() engine.Plan
		changed, failed bool
	}{
		{func() engine.Plan { return serve(200).writer() }, true, false},
		{func() engine.Plan { return engine.Plan{} }, false, false},
		{func() engine.Plan { return serve(400).writer() }, false, true},
		{func() engine.Plan { panic("oops") }, false, true},
	}
	synctest.Test(t, func(t *testing.T) {
		jobs := make([]engine.Job, 40)
		for i := range jobs {
			jobs[i].Task = &task{observe: func(ctx context.Context, run *engine.Run) (engine.Plan, error) {
				run.Warn("job %d", i)
				run.Return("job", fmt.Sprint(i))
				err := parallel.Sleep(ctx, time.Minute)
				return kinds[i%len(kinds)].plan(), err
			}}
		}
		start := time.Now()
		for i, out := range engine.ExecuteAll(t.Context(), runenv.New(new(files.Reader), nil), jobs, false, 10) {
			want := kinds[i%len(kinds)]
			if out.Changed != want.changed || (out.Err != nil) != want.failed ||
				!slices.Equal(out.Warnings, []string{fmt.Sprint("job ", i)}) || out.Returned.Text("job") != fmt.Sprint(i) {
				t.Errorf("job %d: %+v", i, out)
			}
		}
		if took := time.Since(start); took != 4*time.Minute {
			t.Errorf("40 jobs of a minute, 10 at a time, took %s", took)
		}
	})
}

func TestInvalidArgumentsFailOnlyTheirOwnJob(t *testing.T) {
	var prepared atomic.Int32
	newTask := func() *task {
		return &task{
			prepare: func(context.Context, *engine.Run) error { prepared.Add(1); return nil },
			observe: func(context.Context, *engine.Run) (engine.Plan, error) { return engine.Plan{}, nil },
		}
	}
	jobs := []engine.Job{{Task: newTask(), Args: value.MapOf("pasword", "x")}, {Task: newTask()}}
	outs := engine.ExecuteAll(t.Context(), runenv.New(new(files.Reader), nil), jobs, false, 2)
	if outs[0].Err == nil || outs[1].Err != nil || prepared.Load() != 1 {
		t.Errorf("%+v after preparing %d jobs", outs, prepared.Load())
	}
}

func TestOneJobsSecretsAreMaskedInEveryOther(t *testing.T) {
	var shown []string
	first := &task{observe: func(_ context.Context, run *engine.Run) (engine.Plan, error) {
		run.Progress("saw %s", password)
		return engine.Plan{}, fmt.Errorf("saw %s and learned-later", password)
	}}
	second := &task{observe: func(_ context.Context, run *engine.Run) (engine.Plan, error) {
		run.Secrets.Add("learned-later")
		return engine.Plan{}, nil
	}}
	env := runenv.New(new(files.Reader), func(line string) { shown = append(shown, line) })
	outs := engine.ExecuteAll(t.Context(), env, []engine.Job{{Task: first}, {Task: second, Args: value.MapOf("password", password)}}, false, 1)
	if got := strings.Join(append(shown, outs[0].Message), "; "); got != "saw ******; saw ****** and ******" {
		t.Errorf("got %s", got)
	}
}

func TestNoJobStartsAfterTheRunIsInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	prepared := 0
	jobs := make([]engine.Job, 3)
	for i := range jobs {
		jobs[i].Task = &task{prepare: func(context.Context, *engine.Run) error { prepared++; interrupt(); return ctx.Err() }}
	}
	outs := engine.ExecuteAll(ctx, runenv.New(new(files.Reader), nil), jobs, false, 1)
	if prepared != 1 || outs[2].Err == nil {
		t.Errorf("%d jobs started, and the last gives %q", prepared, outs[2].Message)
	}
}
