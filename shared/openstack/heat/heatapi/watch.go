package heatapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
)

const (
	minInterval = 80 * time.Millisecond
	// eventsInterval is longer, because events cost Heat more than the status does.
	eventsInterval = time.Second
	// maxFailedPolls is how many polls in a row may fail.
	maxFailedPolls = 5
	// rollbackStartTimeout is how long a failed stack may take to start its rollback.
	rollbackStartTimeout = 3 * time.Second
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

	// Actions counts the actions that were seen to start, not counting rollbacks.
	Actions int
	// Last is the stack as last seen.
	Last *Stack

	eventsReadAt time.Time
}

// ErrStillWorking is the error of a wait that timed out.
var ErrStillWorking = errors.New("Heat is still working on it; run the task again to go on waiting, or raise timeout") //nolint:staticcheck // Heat is a name.

// Wait polls until no action runs and, if the stack was deleted, its name is free.
func (w *Watch) Wait(ctx context.Context) error {
	started := time.Now()
	var failedAt time.Time
	for failures := 0; ; {
		done, err := w.poll(ctx)
		if err == nil {
			failures = 0
		} else if failures++; failures == maxFailedPolls || ctx.Err() != nil || transport.Status(err) == http.StatusUnauthorized {
			return fmt.Errorf("lost sight of stack %s, which may still be working: %w", w.Ref.Name, err)
		}
		if done && w.mayStillRollBack() {
			if failedAt.IsZero() {
				failedAt = time.Now()
			}
			done = time.Since(failedAt) > rollbackStartTimeout || w.timedOut()
		}
		if done {
			return nil
		}
		if w.timedOut() {
			return fmt.Errorf("timed out waiting for stack %s%s: %w", w.Ref.Name, w.lastStatus(), ErrStillWorking)
		}
		pause := max(minInterval, min(time.Since(started)/20, w.MaxInterval), time.Duration(failures)*time.Second/2)
		if err := parallel.Sleep(ctx, min(pause, time.Until(w.Deadline))); err != nil {
			return fmt.Errorf("stopped waiting for stack %s%s, which is still working: %w", w.Ref.Name, w.lastStatus(), err)
		}
	}
}

func (w *Watch) timedOut() bool { return !time.Now().Before(w.Deadline) }

func (w *Watch) lastStatus() string {
	if w.Last == nil {
		return ""
	}
	return " (" + w.Last.Status + ")"
}

func (w *Watch) mayStillRollBack() bool {
	return w.Last.RollbackEnabled && (w.Last.Status == "CREATE_FAILED" || w.Last.Status == "UPDATE_FAILED")
}

// poll reads the status before the events, so that no event that led to the status is missed.
func (w *Watch) poll(ctx context.Context) (done bool, err error) {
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
	sameName, err := w.Client.Find(ctx, w.Ref.Name)
	return err == nil && (sameName == nil || sameName.ID != w.Ref.ID), err
}

// readEvents ignores a failure, since only the status decides. A later poll reads the missed events.
func (w *Watch) readEvents(ctx context.Context) {
	events, _ := w.Client.EventsAfter(ctx, w.Last, w.Marker)
	w.eventsReadAt = time.Now()
	for _, event := range events {
		w.Marker = event.ID
		if event.isAbout(w.Ref) && strings.HasSuffix(event.Status, "_IN_PROGRESS") && event.Status != "ROLLBACK_IN_PROGRESS" {
			w.Actions++
		}
		w.OnEvent(event)
	}
}
