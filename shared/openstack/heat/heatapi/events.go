package heatapi

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// everyLevel is a nested_depth beyond any stack's. Heat cuts it down to its own limit.
const everyLevel = "100"

// Event is a change of status of a stack or of one of its resources.
type Event struct{ *value.Map }

// Status is the status that was entered.
func (e Event) Status() string { return e.Text("resource_status") }

func (e Event) reason() string { return e.Text("resource_status_reason") }

// isOf tells whether the event is the stack's own.
func (e Event) isOf(ref Ref) bool { return e.Text("physical_resource_id") == ref.ID }

func (e Event) String() string {
	return fmt.Sprintf("%s %s %s: %s", e.Text("event_time"), e.Text("resource_name"), e.Status(), e.reason())
}

func (c *Client) events(ctx context.Context, ref Ref, query url.Values) ([]Event, error) {
	found, err := c.list(ctx, ref.path()+"/events?"+query.Encode(), "events")
	if err != nil {
		return nil, fmt.Errorf("reading the events of stack %s: %w", ref.Name, err)
	}
	events := make([]Event, len(found))
	for i, fields := range found {
		events[i] = Event{fields}
	}
	return events, nil
}

// EventsAfter lists the events of a stack and its nested stacks, oldest first. The marker may be "".
func (c *Client) EventsAfter(ctx context.Context, stack *Stack, marker string) ([]Event, error) {
	ref, query := stack.Ref, url.Values{"sort_dir": {"asc"}, "nested_depth": {everyLevel}}
	if marker != "" {
		query.Set("marker", marker)
	}
	events, err := c.events(ctx, ref, query)
	if len(events) == 0 && err == nil && !stack.Busy() {
		// Heat finds the stacks to list by their resources, so it misses one that has none.
		query.Del("nested_depth")
		return c.events(ctx, ref, query)
	}
	return events, err
}

// Marker returns the id of the stack's newest event, or "".
func (c *Client) Marker(ctx context.Context, ref Ref) (string, error) {
	events, err := c.events(ctx, ref, url.Values{"sort_dir": {"desc"}, "limit": {"1"}})
	if len(events) == 0 {
		return "", err
	}
	return events[0].Text("id"), nil
}

// history lists the stack's own events, newest first.
func (c *Client) history(ctx context.Context, ref Ref) ([]Event, error) {
	events, err := c.events(ctx, ref, url.Values{"sort_dir": {"desc"}, "resource_name": {ref.Name}})
	return slices.DeleteFunc(events, func(e Event) bool { return !e.isOf(ref) }), err
}

// NeverCompleted tells whether the events prove that no create or update of the stack succeeded.
// Heat purges the oldest first, so while the failed create is there, so is all that followed.
func (c *Client) NeverCompleted(ctx context.Context, ref Ref) (bool, error) {
	events, err := c.history(ctx, ref)
	for _, event := range events {
		switch event.Status() {
		case "CREATE_COMPLETE", "UPDATE_COMPLETE", "ADOPT_COMPLETE", "RESTORE_COMPLETE":
			return false, nil
		case "CREATE_FAILED":
			return true, nil
		}
	}
	return false, err
}

// Failure says why a stack failed.
type Failure struct {
	Stack *Stack
	// Cause is the reason for the failure, which a rollback wipes from the status.
	Cause string
}

// Heat spells the way to a failed resource as resources.top.resources[0].resources.leaf.
var (
	resourcePath = regexp.MustCompile(`\bresources[.\[]\S+?: `)
	pathStep     = regexp.MustCompile(`\]?\.resources[.\[]`)
)

func (f *Failure) Error() string {
	text := fmt.Sprintf("stack %s (%s) is %s", f.Stack.Name, f.Stack.ID, f.Stack.Status)
	if path := resourcePath.FindString(f.Cause); path != "" {
		steps := pathStep.Split("."+strings.TrimRight(path, "]: "), -1)
		text += ", because resource " + strings.Join(steps[1:], "/") + " failed"
	}
	text += ": " + f.Cause
	if f.Stack.Status == "ROLLBACK_FAILED" && f.Cause != f.Stack.Reason() {
		text += "; the rollback then failed too: " + f.Stack.Reason()
	}
	return text
}

// Diagnose finds why a failed stack failed.
func (c *Client) Diagnose(ctx context.Context, stack *Stack) *Failure {
	failure := &Failure{stack, stack.Reason()}
	if stack.Action() != "ROLLBACK" {
		return failure
	}
	events, _ := c.history(ctx, stack.Ref) // Without them, the status is still worth reporting.
	for _, event := range events {
		if strings.HasSuffix(event.Status(), "_FAILED") && event.Status() != "ROLLBACK_FAILED" {
			failure.Cause = event.reason()
			break
		}
		if event.Status() == "UPDATE_IN_PROGRESS" { // Cancelled, not failed: older failures are no cause.
			break
		}
	}
	return failure
}
