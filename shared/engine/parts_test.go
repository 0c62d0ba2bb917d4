package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/files"
	"tenon/shared/base/parallel"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/base/value/valuetest"
	"tenon/shared/engine"
)

func partOf(name string, observe observer, after ...int) engine.Part {
	return engine.Part{Name: name, New: func() engine.Task { return &task{observe: observe} }, After: after}
}

func planning(plan engine.Plan) observer {
	return func(context.Context, *engine.Run) (engine.Plan, error) { return plan, nil }
}

func executeParts(ctx context.Context, onProgress func(string), concurrency int, parts ...engine.Part) engine.Outcome {
	whole := &task{observe: planning(engine.Plan{Parts: &engine.Parts{Key: "things", List: parts, Concurrency: concurrency}})}
	return engine.Execute(ctx, runenv.New(new(files.Reader), onProgress), engine.Job{Task: whole}, false)
}

func TestEachPartHasItsOwnLedgerAndResult(t *testing.T) {
	kinds := []struct {
		plan func() engine.Plan
		want string
	}{
		{func() engine.Plan { return serve(200).writer() }, "[true, false]"},
		{func() engine.Plan { return engine.Plan{} }, "[false, false]"},
		{func() engine.Plan { return serve(400).writer() }, "[false, true]"},
		{func() engine.Plan { return engine.Plan{Apply: func(context.Context) error { panic("oops") }} }, "[false, true]"},
	}
	synctest.Test(t, func(t *testing.T) {
		parts := make([]engine.Part, 40)
		for i := range parts {
			parts[i] = partOf(fmt.Sprint("p", i), func(ctx context.Context, run *engine.Run) (engine.Plan, error) {
				run.Return("number", value.Int(i))
				return kinds[i%len(kinds)].plan(), parallel.Sleep(ctx, time.Minute)
			})
		}
		start := time.Now()
		out := executeParts(t.Context(), nil, 10, parts...)
		for i, part := range parts {
			valuetest.EqualAt(t, out.Returned, "things."+part.Name+".[changed,failed]", kinds[i%len(kinds)].want)
			valuetest.EqualAt(t, out.Returned, "things."+part.Name+".number", fmt.Sprint(i))
		}
		if took := time.Since(start); took != 7*time.Minute || !out.Changed || !strings.HasPrefix(out.Message, "20 of 40 things failed") {
			t.Errorf("planning 40 parts of a minute and applying 30, 10 at a time, took %s: %s", took, out.Message)
		}
	})
}

func TestAPartThatCannotBePlannedStopsEveryWrite(t *testing.T) {
	for _, faulty := range []engine.Part{
		{Name: "b", New: func() engine.Task { return new(task) }, Args: value.MapOf("pasword", "x")},
		{Name: "b", New: func() engine.Task { return new(task) }, Args: value.MapOf("password", "(known after apply: tenon a.b)")},
		partOf("b", func(context.Context, *engine.Run) (engine.Plan, error) { panic("oops") }),
		partOf("b", planning(engine.Plan{Missing: fmt.Errorf("no such thing")})),
	} {
		s := serve(200)
		out := executeParts(t.Context(), nil, 2, partOf("a", planning(s.writer())), faulty)
		if out.Err == nil || out.Changed || s.requests.Load() != 0 {
			t.Errorf("%+v after %d requests", out, s.requests.Load())
		}
		valuetest.EqualAt(t, out.Returned, "things.[a.skipped,a.changed,b.failed]", "[true, false, true]")
	}
}

func TestAFailureStopsOnlyWhatComesAfterIt(t *testing.T) {
	s := serve(200)
	out := executeParts(t.Context(), nil, 1,
		partOf("c", planning(s.writer()), 1), partOf("b", planning(engine.Plan{}), 2),
		partOf("a", planning(serve(400).writer())), partOf("d", planning(s.writer())),
	)
	valuetest.EqualAt(t, out.Returned, "things.[a.failed,b.skipped,c.msg,d.changed]", "[true, true, 'c was left alone, because b did not succeed.', true]")
	valuetest.Equal(t, int(s.requests.Load()), "1")
}

func TestAWriteThatIsNeverConfirmedFailsTheWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(200)
		out := executeParts(t.Context(), nil, 2, partOf("a", planning(s.writer())), partOf("b", planning(serve(500).writer())))
		if out.Err == nil || !out.Changed || s.requests.Load() != 1 {
			t.Errorf("%+v after %d requests", out, s.requests.Load())
		}
		valuetest.EqualAt(t, out.Returned, "things.[a.changed,a.failed,b.failed]", "[true, false, true]")
	})
}

func TestOnePartsSecretsAreMaskedInEveryOther(t *testing.T) {
	var shown []string
	first := partOf("a", func(_ context.Context, run *engine.Run) (engine.Plan, error) {
		run.Progress("saw %s", password)
		return engine.Plan{}, fmt.Errorf("saw %s and learned-later", password)
	})
	second := partOf("b", func(_ context.Context, run *engine.Run) (engine.Plan, error) {
		run.Secrets.Add("learned-later")
		return engine.Plan{}, nil
	})
	second.Args = value.MapOf("password", password)
	out := executeParts(t.Context(), func(line string) { shown = append(shown, line) }, 1, first, second)
	if got := strings.Join(append(shown, out.Returned.Map("things").Map("a").Text("msg")), "; "); got != "saw ******; saw ****** and ******" {
		t.Errorf("got %s", got)
	}
}

func TestNoPartStartsAfterTheRunIsInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s := serve(200)
	first := partOf("a", planning(engine.Plan{Apply: func(context.Context) error { interrupt(); return nil }}))
	if out := executeParts(ctx, nil, 1, first, partOf("b", planning(s.writer()))); out.Err == nil || s.requests.Load() != 0 {
		t.Errorf("%+v after %d requests", out, s.requests.Load())
	}
}
