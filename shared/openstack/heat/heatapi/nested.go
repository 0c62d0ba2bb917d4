package heatapi

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"tenon/shared/base/transport"
)

// eventsPerPage is enough for one action on several hundred resources.
const eventsPerPage = "1000"

// NestedStacksChangedAlone returns the ids of the nested stacks that were changed other than by the stack's last action.
// The stack must be settled.
func (c *Client) NestedStacksChangedAlone(ctx context.Context, stack *Stack) (map[string]bool, error) {
	scan := nestedScan{top: stack.Ref, changed: map[string]bool{}, isHeld: map[string]bool{}, hasBegun: map[string]bool{}}
	query := url.Values{"sort_dir": {"desc"}, "nested_depth": {allLevels}, "limit": {eventsPerPage}}
	for range transport.MaxPages {
		events, err := c.events(ctx, stack.Ref, query)
		switch {
		case err != nil:
			return nil, err
		case len(events) == 0 && !scan.isInLastAction:
			return nil, fmt.Errorf("stack %s has no events of its own", stack.Name)
		case len(events) == 0: // Heat has purged the event of the action's start.
			return scan.changed, nil
		}
		for _, event := range events {
			if isDone := scan.take(event); isDone {
				return scan.changed, nil
			}
		}
		query.Set("marker", events[len(events)-1].ID)
	}
	return nil, transport.ErrTooManyPages
}

// nestedScan reads events from the newest back to the start of the top stack's last action. Its maps are by nested stack's id.
type nestedScan struct {
	top            Ref
	isInLastAction bool
	changed        map[string]bool
	// isHeld says that the scan has passed the end of the action of the resource that holds the stack.
	isHeld map[string]bool
	// hasBegun says that the stack's own event that the scan passed last was the start of an action.
	hasBegun map[string]bool
}

func (s *nestedScan) take(event Event) (isDone bool) {
	action, _, _ := strings.Cut(event.Status, "_")
	id, begins := event.Stack.ID, strings.HasSuffix(event.Status, "_IN_PROGRESS")
	switch {
	case event.isAbout(s.top):
		isDone, s.isInLastAction = s.isInLastAction && begins, true
	case action == "CHECK" || action == "SIGNAL":
	case !s.isInLastAction:
		s.changed[id] = true
	case event.isAbout(event.Stack):
		// An action that began after the holder had finished, or that cut another one short, was not the holder's.
		s.changed[id] = s.changed[id] || begins && (!s.isHeld[id] || s.hasBegun[id])
		s.hasBegun[id] = begins
	case !begins:
		s.isHeld[event.PhysicalID] = true
	}
	return isDone
}
