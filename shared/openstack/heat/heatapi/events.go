package heatapi

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"tenon/shared/base/value"
)

// Event is a change of status of a stack or of one of its resources.
type Event struct {
	ID, Time                 string
	ResourceName, PhysicalID string
	// Status is the status that was entered.
	Status, Reason string
	// Stack is the stack or nested stack that it is in.
	Stack Ref

	Raw *value.Map
}

func decodeEvent(fields *value.Map) Event {
	return Event{
		ID:           fields.Text("id"),
		Time:         fields.Text("event_time"),
		ResourceName: fields.Text("resource_name"),
		PhysicalID:   fields.Text("physical_resource_id"),
		Status:       fields.Text("resource_status"),
		Reason:       fields.Text("resource_status_reason"),
		Stack:        Resource{Raw: fields}.Stack(),
		Raw:          fields,
	}
}

// isAbout tells whether the event is about the stack itself, and not one of its resources.
func (e Event) isAbout(ref Ref) bool { return e.PhysicalID == ref.ID && ref.ID != "" }

func (c *Client) events(ctx context.Context, ref Ref, query url.Values) ([]Event, error) {
	events, err := list(ctx, c, ref.path()+"/events?"+query.Encode(), "events", decodeEvent)
	if err != nil {
		return nil, fmt.Errorf("reading the events of stack %s: %w", ref.Name, err)
	}
	return events, nil
}

// EventsAfter lists the events of a stack and its nested stacks, oldest first. It starts after the
// event whose id is marker, or at the first if that is "".
func (c *Client) EventsAfter(ctx context.Context, stack *Stack, marker string) ([]Event, error) {
	ref, query := stack.Ref, url.Values{"sort_dir": {"asc"}, "nested_depth": {allLevels}}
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

// LatestEventID returns the id of the stack's newest event, or "". It is the marker for the events to come.
func (c *Client) LatestEventID(ctx context.Context, ref Ref) (string, error) {
	events, err := c.events(ctx, ref, url.Values{"sort_dir": {"desc"}, "limit": {"1"}})
	if len(events) == 0 {
		return "", err
	}
	return events[0].ID, nil
}

// ownEvents lists the stack's own events, newest first.
func (c *Client) ownEvents(ctx context.Context, ref Ref) ([]Event, error) {
	events, err := c.events(ctx, ref, url.Values{"sort_dir": {"desc"}, "resource_name": {ref.Name}})
	return slices.DeleteFunc(events, func(e Event) bool { return !e.isAbout(ref) }), err
}

// NeverCompleted tells whether the events prove that no create or update of the stack succeeded.
// Heat purges the oldest events first, so if the failed create is still there, so are all later ones.
func (c *Client) NeverCompleted(ctx context.Context, ref Ref) (bool, error) {
	events, err := c.ownEvents(ctx, ref)
	for _, event := range events {
		switch event.Status {
		case "CREATE_COMPLETE", "UPDATE_COMPLETE", "ADOPT_COMPLETE", "RESTORE_COMPLETE":
			return false, nil
		case "CREATE_FAILED":
			return true, nil
		}
	}
	return false, err
}
