package parallel_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/parallel"
)

// after returns a step that ends with err after a pause, unless it is cancelled.
func after(pause time.Duration, err error) func(context.Context) error {
	return func(ctx context.Context) error {
		if cancelled := parallel.Sleep(ctx, pause); cancelled != nil {
			return cancelled
		}
		return err
	}
}

var errFirst, errSecond = errors.New("first"), errors.New("second")

func TestAFailureCancelsTheStepsThatStillRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		err := parallel.All(t.Context(), after(time.Hour, errFirst), after(0, errSecond))
		if !errors.Is(err, errSecond) || time.Since(start) != time.Second {
			t.Errorf("got %v after %s", err, time.Since(start))
		}
	})
}

func TestTheErrorDoesNotDependOnWhichStepFailsFirst(t *testing.T) {
	for _, pauses := range [][2]time.Duration{{0, 0}, {0, 900 * time.Millisecond}, {900 * time.Millisecond, 0}} {
		synctest.Test(t, func(t *testing.T) {
			if err := parallel.All(t.Context(), after(pauses[0], errFirst), after(pauses[1], errSecond)); !errors.Is(err, errFirst) {
				t.Errorf("%v: got %v", pauses, err)
			}
		})
	}
}

func TestStepsRunUpToTheLimitAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, done := time.Now(), make([]bool, 2*parallel.Limit+1)
		err := parallel.Each(t.Context(), done, func(ctx context.Context, i int, _ bool) error {
			done[i] = true
			return parallel.Sleep(ctx, time.Minute)
		})
		if err != nil || time.Since(start) != 3*time.Minute || !done[len(done)-1] {
			t.Errorf("got %v after %s", err, time.Since(start))
		}
	})
}

func TestAFailureKeepsTheRestOfALongListFromStarting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int32
		err := parallel.Each(t.Context(), make([]int, 1000), func(ctx context.Context, _, _ int) error {
			started.Add(1)
			return after(time.Millisecond, errFirst)(ctx)
		})
		if !errors.Is(err, errFirst) || started.Load() > parallel.Limit+1 {
			t.Errorf("got %v after %d steps", err, started.Load())
		}
	})
}

func TestTheCallersCancellationIsReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Minute, errSecond)
		defer cancel()
		if err := parallel.All(ctx, after(time.Hour, nil), after(0, nil)); !errors.Is(err, errSecond) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAPanicBecomesAnError(t *testing.T) {
	_, awaited := parallel.Await(t.Context(), func() (int, error) { panic("oops") })
	for _, err := range []error{awaited, parallel.All(t.Context(), func(context.Context) error { panic("oops") })} {
		if err == nil || !strings.HasSuffix(err.Error(), "please report it: oops") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAwaitAbandonsACallThatBlocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Minute, errFirst)
		defer cancel()
		release := make(chan int)
		defer close(release)
		if _, err := parallel.Await(ctx, func() (int, error) { return <-release, nil }); !errors.Is(err, errFirst) {
			t.Errorf("got %v", err)
		}
	})
}

func TestACacheComputesEachKeyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache parallel.Cache[int, int]
		var computed atomic.Int32
		var group sync.WaitGroup
		for i := range 30 {
			group.Go(func() {
				key := i % 3
				got, err := cache.Get(t.Context(), key, func() (int, error) {
					computed.Add(1)
					time.Sleep(time.Second)
					return 10 * key, errFirst
				})
				if got != 10*key || !errors.Is(err, errFirst) {
					t.Errorf("key %d: got %d, %v", key, got, err)
				}
			})
		}
		if group.Wait(); computed.Load() != 3 {
			t.Errorf("computed %d times", computed.Load())
		}
	})
}

func TestOneCallersDeadlineDoesNotFailAnother(t *testing.T) {
	// The first caller computes, and the second waits for it. Either may be the one with the deadline.
	for hurried := range 2 {
		synctest.Test(t, func(t *testing.T) {
			var once parallel.Once[string]
			var group sync.WaitGroup
			start := time.Now()
			for caller := range 2 {
				group.Go(func() {
					limit := map[bool]time.Duration{true: time.Second, false: time.Hour}[caller == hurried]
					ctx, cancel := context.WithTimeoutCause(t.Context(), limit, errFirst)
					defer cancel()
					got, err := once.Get(ctx, func() (string, error) { return "token", parallel.Sleep(ctx, time.Minute) })
					if caller == hurried && (!errors.Is(err, errFirst) || time.Since(start) != limit) ||
						caller != hurried && (err != nil || got != "token") {
						t.Errorf("caller %d got %q, %v after %s", caller, got, err, time.Since(start))
					}
				})
				synctest.Wait()
			}
			group.Wait()
		})
	}
}
