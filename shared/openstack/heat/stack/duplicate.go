package stack

import (
	"context"
	"slices"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/heat/heatapi"
)

// Heat's check of a new stack's name can let two simultaneous creates through. The later of the two
// always sees the other, and deletes its own stack.

// hasDuplicate tells whether another stack has the name of the one just created.
func (p *Planner) hasDuplicate(ctx context.Context, created heatapi.Ref) bool {
	// A list that cannot be read is no reason to fail a create that Heat accepted.
	stacks, _ := p.client.List(ctx, heatapi.Filter{Name: created.Name, ProjectID: p.client.ProjectID()})
	return slices.ContainsFunc(stacks, func(other *heatapi.Stack) bool {
		return other.Name == created.Name && other.ID != created.ID && other.Action() != "DELETE"
	})
}

// deleteOwnDuplicate deletes the stack just created, unless the other one has gone meanwhile. It
// first lets the create end, since a task that waits for it would report a cancellation as a failure.
func (p *Planner) deleteOwnDuplicate(ctx context.Context, created heatapi.Ref) error {
	if _, err := p.awaitRunningAction(ctx, created); err != nil || !p.hasDuplicate(ctx, created) {
		return err
	}
	p.env.Warn("Heat let two stacks called %s be created at once, so this task deleted its own, %s.", p.Name, created.ID)
	if err := p.delete(ctx, created, true); err != nil {
		return err
	}
	return transport.ErrConflict
}
