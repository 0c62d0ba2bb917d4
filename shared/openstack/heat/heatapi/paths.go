package heatapi

import "context"

// Paths names the resources of a stack at every depth, as a plan does: "web/0/server".
type Paths struct {
	// prefixes maps the id of each known stack to the start of its resources' paths: "web/0/", or "" for the top stack.
	prefixes map[string]string
}

// NewPaths takes the resources that Resources lists for a stack.
func NewPaths(top Ref, resources []Resource) Paths {
	p := Paths{map[string]string{top.ID: ""}}
	p.add(resources)
	return p
}

func (p Paths) add(resources []Resource) {
	for hasGrown := true; hasGrown; { // Heat lists them in no fixed order.
		hasGrown = false
		for _, r := range resources {
			if r.NestedStackID != "" && p.knows(r.StackID) && !p.knows(r.NestedStackID) {
				p.prefixes[r.NestedStackID], hasGrown = p.Of(r)+"/", true
			}
		}
	}
}

func (p Paths) knows(stackID string) bool {
	_, isKnown := p.prefixes[stackID]
	return isKnown
}

// Of returns a listed resource's path.
func (p Paths) Of(r Resource) string { return p.prefixes[r.StackID] + r.Name }

// OfEvent returns the path of an event's resource. If its nested stack is gone, that stack's name stands for the start of the path.
func (p Paths) OfEvent(e Event) string {
	if p.knows(e.Stack.ID) || e.Stack.ID == "" {
		return p.prefixes[e.Stack.ID] + e.ResourceName
	}
	return e.Stack.Name + "/" + e.ResourceName
}

// Learn lists the resources again if an event is of a nested stack that is not known. A failure leaves it unknown.
func (p Paths) Learn(ctx context.Context, client *Client, top Ref, events []Event) {
	for _, event := range events {
		if event.Stack.ID != "" && !p.knows(event.Stack.ID) {
			resources, _ := client.Resources(ctx, top)
			p.add(resources)
			return
		}
	}
}

// ResourcesByPath reads a stack's resources at every depth.
func (c *Client) ResourcesByPath(ctx context.Context, ref Ref) (map[string]Resource, Paths, error) {
	resources, err := c.Resources(ctx, ref)
	paths, byPath := NewPaths(ref, resources), map[string]Resource{}
	for _, r := range resources {
		byPath[paths.Of(r)] = r
	}
	return byPath, paths, err
}
