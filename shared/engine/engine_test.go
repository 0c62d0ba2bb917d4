package engine_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tenon/shared/base/mask"
	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/base/value"
	"tenon/shared/engine"
)

func TestObservingCannotWrite(t *testing.T) {
	for _, method := range []string{"POST", "PUT", "PATCH", "DELETE", "harmless DELETE"} {
		for _, check := range []bool{false, true} {
			s := serve(200)
			out := execute(t, check, func(ctx context.Context, _ *engine.Run) (engine.Plan, error) {
				method, marked := strings.CutPrefix(method, "harmless ")
				if marked {
					ctx = transport.Harmless(ctx)
				}
				return engine.Plan{}, s.send(ctx, method)
			})
			if !errors.Is(out.Err, transport.ErrReadOnly) || out.Changed || s.requests.Load() != 0 {
				t.Errorf("%s, check %v: %+v after %d requests", method, check, out, s.requests.Load())
			}
		}
	}
}

func TestDryRunCannotWrite(t *testing.T) {
	s := serve(200)
	out := execute(t, true, func(context.Context, *engine.Run) (engine.Plan, error) {
		plan := s.writer()
		plan.DryRun = plan.Apply
		return plan, nil
	})
	if !errors.Is(out.Err, transport.ErrReadOnly) || s.requests.Load() != 0 {
		t.Errorf("%+v after %d requests", out, s.requests.Load())
	}
}

func TestHarmlessRequestIsNoChange(t *testing.T) {
	s := serve(200)
	out := execute(t, false, func(ctx context.Context, _ *engine.Run) (engine.Plan, error) {
		return engine.Plan{}, s.send(transport.Harmless(ctx), http.MethodPost)
	})
	if out.Err != nil || out.Changed || s.requests.Load() != 1 {
		t.Errorf("%+v after %d requests", out, s.requests.Load())
	}
}

func TestChangedFollowsWhatWasWritten(t *testing.T) {
	for name, c := range map[string]struct {
		statuses        []int
		check           bool
		changed, failed bool
		requests        int32
	}{
		"check mode":           {[]int{200}, true, true, false, 0},
		"accepted":             {[]int{200}, false, true, false, 1},
		"refused":              {[]int{400}, false, false, true, 1},
		"throttled":            {[]int{429, 200}, false, true, false, 2},
		"fault, then accepted": {[]int{500, 200}, false, true, false, 2},
		"fault, then refused":  {[]int{500, 400}, false, false, true, 2},
		"faults only":          {[]int{500}, false, false, true, 3},
	} {
		s := serve(c.statuses...)
		out := execute(t, c.check, func(context.Context, *engine.Run) (engine.Plan, error) { return s.writer(), nil })
		if out.Changed != c.changed || (out.Err != nil) != c.failed || (len(out.Changes) > 0) != c.changed || s.requests.Load() != c.requests {
			t.Errorf("%s: %+v after %d requests", name, out, s.requests.Load())
		}
	}
}

func TestWriteThatLandedDespiteAFaultIsAChangeAndIsNotRepeated(t *testing.T) {
	s := serve(502)
	out := execute(t, false, func(context.Context, *engine.Run) (engine.Plan, error) {
		if s.requests.Load() > 0 {
			return engine.Plan{Subject: "Thing", State: "is there"}, nil
		}
		return s.writer(), nil
	})
	if out.Message != "Thing was made." || !out.Changed || s.requests.Load() != 1 {
		t.Errorf("%+v after %d requests", out, s.requests.Load())
	}
}

func TestWriteThatLandsLateIsAChange(t *testing.T) {
	s := serve(500, 409)
	out := execute(t, false, func(context.Context, *engine.Run) (engine.Plan, error) {
		if s.requests.Load() == 2 {
			return engine.Plan{Subject: "Thing", State: "is there"}, nil
		}
		plan := s.writer()
		plan.Apply = func(ctx context.Context) error {
			if err := s.send(ctx, http.MethodPost); transport.Status(err) != http.StatusConflict {
				return err
			}
			return transport.ErrConflict
		}
		return plan, nil
	})
	if out.Message != "Thing was made." || !out.Changed {
		t.Errorf("%+v", out)
	}
}

func TestDoubtThatCannotBeSettledIsAChange(t *testing.T) {
	s := serve(500)
	out := execute(t, false, func(context.Context, *engine.Run) (engine.Plan, error) {
		plan := s.writer()
		plan.Forced = true
		return plan, nil
	})
	if out.Err == nil || !out.Changed || len(out.Warnings) != 1 {
		t.Errorf("%+v", out)
	}
}

func TestMissingPrerequisiteWarnsInCheckModeAndFailsARealRun(t *testing.T) {
	s := serve(200)
	task := func(context.Context, *engine.Run) (engine.Plan, error) {
		plan := s.writer()
		plan.Missing = errors.New("no namespace")
		return plan, nil
	}
	if out := execute(t, true, task); out.Err != nil || !out.Pending || len(out.Warnings) != 1 {
		t.Errorf("check mode: %+v", out)
	}
	if out := execute(t, false, task); out.Message != "no namespace" || out.Changed {
		t.Errorf("real run: %+v", out)
	}
}

func TestSecretsAreMaskedOnEveryWayOut(t *testing.T) {
	s := serve(200)
	for _, failure := range []func() error{
		func() error { return nil },
		func() error { return fmt.Errorf("the service said %q", password) },
		func() error { panic(password) },
		func() error {
			return parallel.All(context.WithoutCancel(t.Context()), func(context.Context) error { panic(password) })
		},
	} {
		out := execute(t, false, func(_ context.Context, run *engine.Run) (engine.Plan, error) {
			run.Warn("about %s", password)
			run.Return("echo", value.MapOf("deep", []any{password}))
			plan := s.writer()
			plan.Notes, plan.Cleanup = []string{password}, failure
			plan.Changes = []engine.Change{{Field: "f", Old: password, Brief: &engine.Change{New: password}}}
			return plan, nil
		})
		shown := []any{out.Message, out.Warnings, string(value.JSON(out.Returned)), out.Changes[0].Old, out.Changes[0].Brief.New}
		for _, part := range shown {
			if text := fmt.Sprint(part); strings.Contains(text, "pa55") || !strings.Contains(text, mask.Stars) {
				t.Errorf("not masked: %s", text)
			}
		}
	}
}

func TestATaskPreparesOnceHoweverOftenItObserves(t *testing.T) {
	prepared, observed := 0, 0
	out := executeTask(t, false, "", &task{
		prepare: func(context.Context, *engine.Run) error { prepared++; return nil },
		observe: func(context.Context, *engine.Run) (engine.Plan, error) {
			observed++
			return engine.Plan{Apply: func(context.Context) error { return transport.ErrConflict }}, nil
		},
	})
	if !errors.Is(out.Err, transport.ErrConflict) || out.Changed || prepared != 1 || observed != 51 {
		t.Errorf("%+v after preparing %d times and observing %d times", out, prepared, observed)
	}
}

func TestPreparingCannotWrite(t *testing.T) {
	s := serve(200)
	out := executeTask(t, false, "", &task{prepare: func(ctx context.Context, _ *engine.Run) error { return s.send(ctx, http.MethodPut) }})
	if !errors.Is(out.Err, transport.ErrReadOnly) || s.requests.Load() != 0 {
		t.Errorf("%+v after %d requests", out, s.requests.Load())
	}
}

func TestACachedTokenIsRevalidatedUnlessNothingNeedsToChange(t *testing.T) {
	for name, c := range map[string]struct {
		plan        engine.Plan
		err         error
		revalidated bool
	}{
		"as desired": {engine.Plan{}, nil, false},
		"not found":  {engine.Plan{NotFound: true}, nil, true},
		"differs":    {serve(200).writer(), nil, true},
		"failed":     {engine.Plan{}, errors.New("failed"), true},
	} {
		observed := 0
		executeTask(t, true, "", &task{
			prepare: func(_ context.Context, run *engine.Run) error {
				run.DeferCheck(func(context.Context) error { return transport.ErrConflict })
				return nil
			},
			observe: func(context.Context, *engine.Run) (engine.Plan, error) { observed++; return c.plan, c.err },
		})
		if (observed == 2) != c.revalidated {
			t.Errorf("%s: observed %d times", name, observed)
		}
	}
}

// unprintable is an error that panics when the report asks for its text.
type unprintable struct{}

func (unprintable) Error() string { panic(password) }

func TestAPanicInTheReportStillGivesAnOutcome(t *testing.T) {
	s := serve(200)
	out := execute(t, false, func(context.Context, *engine.Run) (engine.Plan, error) {
		plan := s.writer()
		plan.Cleanup = func() error { return unprintable{} }
		return plan, nil
	})
	if out.Err == nil || !out.Changed || out.Message != "internal error, please report it: "+mask.Stars {
		t.Errorf("changed is %t, and the message %q", out.Changed, out.Message)
	}
}
