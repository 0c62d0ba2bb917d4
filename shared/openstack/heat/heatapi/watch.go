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
	OnEvent     func(Event)
	// AwaitsDelete says that Heat has accepted a delete, which may not have started yet.
	AwaitsDelete bool

	// Last is the stack as last seen.
	Last *Stack

	eventsReadAt time.Time
}

// ErrTimedOut is the error of a wait that reached its deadline.
var ErrTimedOut = errors.New("timed out")

// Wait polls until no action runs and, if the stack was deleted, its name is free. It outlasts an
// outage of Heat, up to the deadline.
func (w *Watch) Wait(ctx context.Context) error {
	started := time.Now()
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
			return fmt.Errorf("%w waiting for stack %s%s: %s", ErrTimedOut, w.Ref.Name, w.lastStatus(), w.advice(time.Since(started)))
		}
		pause := max(minInterval, min(time.Since(started)/20, w.MaxInterval), min(time.Duration(failures)*time.Second/2, maxPauseAfterFailure))
		if err := parallel.Sleep(ctx, min(pause, time.Until(w.Deadline))); err != nil {
			return fmt.Errorf("stopped waiting for stack %s%s, which is still working: %w", w.Ref.Name, w.lastStatus(), err)
		}
	}
}

// isRefusal tells an error that waiting is unlikely to end from an outage.
func isRefusal(err error) bool {
	status := transport.Status(err)
	return status/100 == 4 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests
}

// advice says what becomes of an action for which the task has waited in vain.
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
	case w.Last.RollbackEnabled && (w.Last.Status == "CREATE_FAILED" || w.Last.Status == "UPDATE_FAILED"):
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
	for _, event := range events {
		w.Marker = event.ID
		w.OnEvent(event)
	}
}
