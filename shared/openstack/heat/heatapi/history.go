package heatapi

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// History is the events of one stack, oldest first. Heat purges the oldest ones past a limit.
type History struct {
	client *Client
	stack  Ref
	// byResource holds each resource's events.
	byResource map[string][]Event
	// settledAt counts, for each resource, its events up to the last create or update of the stack that succeeded.
	settledAt map[string]int
	isPurged  bool
}

// History reads a stack's events, without those of its nested stacks.
func (c *Client) History(ctx context.Context, stack Ref) (*History, error) {
	events, err := c.events(ctx, stack, url.Values{"sort_dir": {"asc"}})
	h := &History{client: c, stack: stack, byResource: map[string][]Event{}, settledAt: map[string]int{}}
	h.isPurged = len(events) == 0 || !events[0].isAbout(stack) || events[0].Status != "CREATE_IN_PROGRESS"
	for _, event := range events {
		if !event.isAbout(stack) {
			h.byResource[event.ResourceName] = append(h.byResource[event.ResourceName], event)
		} else if isSettled(event.Status) {
			for name, own := range h.byResource {
				h.settledAt[name] = len(own)
			}
		}
	}
	return h, err
}

// OlderCopies lists the resources that have r's name besides r. A failed update leaves both a resource
// and its replacement, and Heat lists only one. A copy whose events were purged has no physical id.
func (h *History) OlderCopies(ctx context.Context, r Resource) (copies []Resource, _ error) {
	events, settled := h.byResource[r.Name], h.settledAt[r.Name]
	var alive []Event
	for _, event := range slices.Backward(events[:settled]) {
		// The deletion of a replaced resource comes after the creation of the one that stays.
		if !strings.HasPrefix(event.Status, "DELETE_") {
			alive = append(alive, event)
			break
		}
	}
	if h.isPurged && alive == nil && slices.ContainsFunc(events[settled:], func(e Event) bool { return e.Status == "CREATE_IN_PROGRESS" }) {
		copies = append(copies, Resource{Name: r.Name, Type: r.Type})
	}
	alive = append(alive, slices.DeleteFunc(slices.Clone(events[settled:]), func(e Event) bool { return e.Status != "CREATE_COMPLETE" })...)
	for _, event := range alive {
		isDeleted := func(e Event) bool { return e.Status == "DELETE_COMPLETE" && e.PhysicalID == event.PhysicalID }
		// The event of a resource that has no physical id has a made-up one.
		if event.PhysicalID == r.PhysicalID || slices.ContainsFunc(events, isDeleted) || r.PhysicalID == "" && len(alive) == 1 && !r.isBeingCreated() {
			continue
		}
		details, err := h.details(ctx, event)
		if err != nil {
			return nil, err
		}
		copies = append(copies, Resource{Name: r.Name, Type: details.Text("resource_type"), PhysicalID: event.PhysicalID})
	}
	return copies, nil
}

// Applied returns the properties that Heat last gave a resource, or nil if its events no longer show them.
func (h *History) Applied(ctx context.Context, r Resource) (*value.Map, error) {
	for _, event := range slices.Backward(h.byResource[r.Name]) {
		if !strings.HasPrefix(event.Status, "DELETE_") && (event.PhysicalID == r.PhysicalID || r.PhysicalID == "") {
			details, err := h.details(ctx, event)
			if properties := details.Map("resource_properties"); !properties.Has("Error") { // It stands for properties that are too large.
				return properties, err
			}
			break
		}
	}
	return nil, nil
}

func (r Resource) isBeingCreated() bool {
	return r.Status == "CREATE_FAILED" || r.Status == "CREATE_IN_PROGRESS" || strings.HasPrefix(r.Status, "INIT_")
}

func (h *History) details(ctx context.Context, event Event) (*value.Map, error) {
	reply, err := h.client.get(ctx, h.stack.path()+"/resources/"+url.PathEscape(event.ResourceName)+"/events/"+url.PathEscape(event.ID))
	if err != nil {
		return nil, fmt.Errorf("reading an event of resource %s: %w", event.ResourceName, err)
	}
	return reply.Map("event"), nil
}
