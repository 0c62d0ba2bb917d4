package heatapi_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/heattest"
)

const polls = "resolve_outputs"

func newWatch(heat *heattest.Heat, stack *heattest.Stack) *heatapi.Watch {
	return &heatapi.Watch{
		Client: heat.Client(), Ref: stack.Ref, Deadline: time.Now().Add(10 * time.Minute), MaxInterval: 5 * time.Second,
	}
}

func stuck(heat *heattest.Heat) *heattest.Stack {
	stack := heat.Start("web", working)
	stack.SetStatus("CREATE_IN_PROGRESS", "")
	return stack
}

func TestWaitShowsEachEventOnce(t *testing.T) {
	for body, want := range map[string]string{
		working:        "[web CREATE_IN_PROGRESS, r CREATE_COMPLETE, web CREATE_COMPLETE]",
		"template: {}": "[web CREATE_IN_PROGRESS, web CREATE_COMPLETE]",
	} {
		heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
			watch := newWatch(heat, heat.Start("web", body))
			var events []string
			watch.OnProgress = func(line string) {
				_, afterTime, _ := strings.Cut(line, "Z ")
				event, _, _ := strings.Cut(afterTime, ": ")
				events = append(events, event)
			}
			wantError(t, watch.Wait(t.Context()), "")
			valuetest.Equal(t, events, want)
		})
	}
}

func TestWaitSlowsDownAndTimesOut(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		watch := newWatch(heat, stuck(heat))
		err := watch.Wait(t.Context())
		wantError(t, err, "timed out waiting for stack web (CREATE_IN_PROGRESS)")
		if late := time.Since(watch.Deadline); !errors.Is(err, heatapi.ErrTimedOut) || late != 0 {
			t.Errorf("%v, %s after the deadline", err, late)
		}
		// It takes about 100 polls to reach the longest interval, and 100 more for the remaining 500 seconds.
		if count := len(heat.Requests(polls)); count < 190 || count > 220 {
			t.Errorf("%d polls", count)
		}
	})
}

func TestATimeoutSaysWhetherHeatGoesOn(t *testing.T) {
	for limit, want := range map[string]string{
		"null": "Heat is still working on it",
		"11":   "Heat is still working on it",
		"10":   "Heat's own limit of 10 min ends about now too",
	} {
		heattest.Run(t, limit, func(t *testing.T, heat *heattest.Heat) {
			heat.Inject(polls, heattest.Always, heattest.Reply(200, "stack: {stack_status: CREATE_IN_PROGRESS, timeout_mins: "+limit+"}"))
			wantError(t, newWatch(heat, stuck(heat)).Wait(t.Context()), want)
		})
	}
}

func TestWaitGivesAnAcceptedDeleteTimeToStart(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		watch := newWatch(heat, heat.Add("web", working))
		watch.AwaitsDelete = true
		heat.Inject(polls, 20, heattest.Reply(200, "stack: {stack_status: UPDATE_FAILED}"))
		heat.Inject(polls, 1, heattest.Reply(200, "stack: {stack_status: DELETE_FAILED}"))
		if err := watch.Wait(t.Context()); err != nil || watch.Last.Status != "DELETE_FAILED" {
			t.Errorf("%s: %v", watch.Last.Status, err)
		}
	})
}

func TestWaitStopsWhenCancelled(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		wantError(t, newWatch(heat, stuck(heat)).Wait(ctx), "stopped waiting for stack web (CREATE_IN_PROGRESS)")
	})
}

func TestWaitWithFailingRequests(t *testing.T) {
	for name, c := range map[string]struct {
		pattern       string
		status, times int
		want          string
	}{
		"four refusals":               {polls, 403, 4, ""},
		"five refusals":               {polls, 403, 5, "lost sight of stack web"},
		"a proxy's own 404":           {polls, 404, 5, "lost sight of stack web"},
		"an outage of minutes":        {polls, 503, 100, ""},
		"an outage past the deadline": {polls, 503, heattest.Always, "lost sight of stack web"},
		"a refused token":             {polls, 401, 1, "lost sight of stack web"},
		"all of the events":           {"/events", 403, heattest.Always, ""},
	} {
		heattest.Run(t, name, func(t *testing.T, heat *heattest.Heat) {
			heat.Inject(c.pattern, c.times, heattest.Refuse(c.status, "Error", "no"))
			wantError(t, newWatch(heat, heat.Start("web", working)).Wait(t.Context()), c.want)
		})
	}
}

func TestWaitIncludesTheRollback(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		watch := newWatch(heat, heat.Start("web", failing+"\ndisable_rollback: false"))
		if err := watch.Wait(t.Context()); err != nil || watch.Last.Status != "ROLLBACK_COMPLETE" {
			t.Errorf("%s: %v", watch.Last.Status, err)
		}
	})
}

func TestWaitGivesUpOnARollbackThatDoesNotStart(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		web, started := heat.Start("web", failing+"\ndisable_rollback: false"), time.Now()
		web.SetStatus("CREATE_FAILED", "")
		if err := newWatch(heat, web).Wait(t.Context()); err != nil || time.Since(started).Truncate(time.Second) != 3*time.Second {
			t.Errorf("after %s: %v", time.Since(started), err)
		}
	})
}

func TestWaitForADeleteEndsWhenTheNameIsFree(t *testing.T) {
	heattest.Test(t, func(t *testing.T, heat *heattest.Heat) {
		web := heat.Add("web", working)
		heat.Inject(polls, 3, heattest.Reply(200, "stack: {stack_name: web, stack_status: DELETE_COMPLETE, id: "+web.ID+"}"))
		heat.Inject(polls, 1, heattest.Refuse(404, "EntityNotFound", "purged"))
		watch := newWatch(heat, web)
		if err := watch.Wait(t.Context()); err != nil || !watch.Last.Deleted() || len(heat.Requests(polls)) != 4 {
			t.Errorf("%s after %d polls: %v", watch.Last.Status, len(heat.Requests(polls)), err)
		}
	})
}
