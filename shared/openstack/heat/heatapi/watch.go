package heatapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
)

const (
	minInterval = 80 * time.Millisecond
	// eventsInterval is longer, because events cost Heat more than the status does.
	eventsInterval = time.Second
	// maxRefusals is how many polls in a row may be refused, as by a proxy that is being set up.
	maxRefusals = 5
	// maxPauseAfterFailure limits the time between two polls while Heat does not answer.
	maxPauseAfterFailure = 5 * time.Second
	// rollbackStartTimeout is how long a failed stack may take to start its rollback.
	rollbackStartTimeout = 3 * time.Second
	// deleteStartTimeout is how long the legacy engine may take to start a delete, once it has
	// cancelled the action that was running.
	deleteStartTimeout = 15 * time.Second
	// lastPollTimeout is how long a poll may go on past the deadline.
	lastPollTimeout = 5 * time.Second
	// The first line on what is still awaited comes after firstSummary, and another after each summaryInterval.
	firstSummary, summaryInterval = 5 * time.Second, 15 * time.Second
	// limitMargin is how close Heat's own limit must be to count as reached.
	limitMargin = 30 * time.Second
)

// Watch polls a stack until its action ends.
type Watch struct {
	Client *Client
	Ref    Ref
	// Marker is the id of the last event seen.
	Marker   string
	Deadline time.Time
	// MaxInterval limits the time between two polls, which grows as the wait goes on.
	MaxInterval time.Duration
	// OnProgress takes a line for each event and, now and then, one for what is still awaited. It may be nil.
	OnProgress func(line string)
	// Started is when the task began, for those lines.
	Started time.Time
	// AwaitsDelete says that Heat has accepted a delete, which may not have started yet.
	AwaitsDelete bool
	// ExpectsRollback says that the update was cancelled with a rollback, whatever the stack's own setting.
	ExpectsRollback bool

	// Last is the stack as last seen.
	Last *Stack

	eventsReadAt, summaryDueAt time.Time
	paths                      Paths
}

// ErrTimedOut is the error of a wait that reached its deadline.
var ErrTimedOut = errors.New("timed out")

// Wait polls until no action runs and, if the stack was deleted, its name is free. It outlasts an
// outage of Heat, up to the deadline.
func (w *Watch) Wait(ctx context.Context) error {
	started := time.Now()
	w.paths, w.summaryDueAt = NewPaths(w.Ref, nil), started.Add(firstSummary)
	var idleSince time.Time
	for failures, refusals := 0, 0; ; {
		idle, err := w.poll(ctx)
		if refusals++; !isRefusal(err) {
			refusals = 0
		}
		if err == nil {
			failures = 0
		} else if failures++; w.timedOut() || ctx.Err() != nil || refusals == maxRefusals || transport.Status(err) == http.StatusUnauthorized {
			return fmt.Errorf("lost sight of stack %s, which may still be working: %w", w.Ref.Name, err)
		}
		if !idle {
			idleSince = time.Time{}
		} else if idleSince.IsZero() {
			idleSince = time.Now()
		}
		if idle && (time.Since(idleSince) >= w.timeForNextAction() || w.timedOut()) {
			return nil
		}
		if err == nil && w.timedOut() {
			return fmt.Errorf("%w waiting for stack %s%s: %s%s", ErrTimedOut, w.Ref.Name, w.lastStatus(), w.advice(time.Since(started)), w.awaited(ctx).Explanation())
		}
		pause := max(minInterval, min(time.Since(started)/20, w.MaxInterval), min(time.Duration(failures)*time.Second/2, maxPauseAfterFailure))
		if err := parallel.Sleep(ctx, min(pause, time.Until(w.Deadline))); err != nil {
			return fmt.Errorf("stopped waiting for stack %s%s, which is still working: %w", w.Ref.Name, w.lastStatus(), err)
		}
	}
}

// isRefusal tells whether Heat refused the request. Unlike an outage, that is unlikely to end by waiting.
func isRefusal(err error) bool {
	status := transport.Status(err)
	return status/100 == 4 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests
}

// advice says what happens to the action after the wait has timed out, and what the user can do.
func (w *Watch) advice(waited time.Duration) string {
	if w.Last.Limit > 0 && waited+limitMargin > w.Last.Limit {
		return fmt.Sprintf("Heat's own limit of %.0f min ends about now too, and Heat then fails the action; raise timeout", w.Last.Limit.Minutes())
	}
	return "Heat is still working on it, up to its own limit; run the task again to go on waiting"
}

// timeForNextAction is how long an idle stack may take to start an action that is due.
func (w *Watch) timeForNextAction() time.Duration {
	switch {
	case w.AwaitsDelete && w.Last.Action() != "DELETE":
		return deleteStartTimeout
	case (w.Last.RollbackEnabled || w.ExpectsRollback) && (w.Last.Status == "CREATE_FAILED" || w.Last.Status == "UPDATE_FAILED"):
		return rollbackStartTimeout
	default:
		return 0
	}
}

func (w *Watch) timedOut() bool { return !time.Now().Before(w.Deadline) }

func (w *Watch) lastStatus() string {
	if w.Last == nil {
		return ""
	}
	return " (" + w.Last.Status + ")"
}

// poll reads the status before the events, so that no event that led to the status is missed.
func (w *Watch) poll(ctx context.Context) (done bool, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, max(time.Until(w.Deadline), 0)+lastPollTimeout, ErrTimedOut)
	defer cancel()
	stack, err := w.Client.Show(ctx, w.Ref, false)
	if IsNotFound(err) {
		w.Last = &Stack{Ref: w.Ref, Status: "DELETE_COMPLETE"}
		return true, nil
	} else if err != nil {
		return false, err
	}
	w.Last = stack
	if !stack.Busy() || time.Since(w.eventsReadAt) > eventsInterval {
		w.readEvents(ctx)
	}
	if stack.Busy() && w.OnProgress != nil && time.Now().After(w.summaryDueAt) {
		w.summarise(ctx)
	}
	if !stack.Deleted() {
		return !stack.Busy(), nil
	}
	sameName, err := w.Client.lookUp(ctx, w.Ref.Name)
	return err == nil && (sameName == nil || sameName.ID != w.Ref.ID), err
}

// readEvents ignores a failure, since only the status decides. A later poll reads the missed events.
func (w *Watch) readEvents(ctx context.Context) {
	events, _ := w.Client.EventsAfter(ctx, w.Last, w.Marker)
	w.eventsReadAt = time.Now()
	if len(events) > 0 {
		w.Marker = events[len(events)-1].ID
	}
	if w.OnProgress == nil {
		return
	}
	w.paths.Learn(ctx, w.Client, w.Ref, events)
	for _, event := range events {
		if isOfNestedStack := event.isAbout(event.Stack) && !event.isAbout(w.Ref); !isOfNestedStack { // Its holder has the same event.
			w.OnProgress(fmt.Sprintf("%s %s %s: %s", event.Time, w.paths.OfEvent(event), event.Status, event.Reason))
		}
	}
}

func (w *Watch) summarise(ctx context.Context) {
	line := fmt.Sprintf("Stack %s is %s after %s", w.Ref.Name, w.Last.Status, time.Since(w.Started).Round(time.Second))
	if awaited := w.awaited(ctx).String(); awaited != "" {
		line += ", and waits for " + awaited
	}
	w.OnProgress(line + ".")
	w.summaryDueAt = time.Now().Add(summaryInterval)
}

// awaited only adds detail to a message, so it ignores a failed read.
func (w *Watch) awaited(ctx context.Context) Awaited {
	ctx, cancel := context.WithTimeout(ctx, lastPollTimeout)
	defer cancel()
	awaited, _ := w.Client.Awaited(ctx, w.Last)
	return awaited
}
