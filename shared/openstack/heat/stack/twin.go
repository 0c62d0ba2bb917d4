package stack

import (
	"context"
	"net/url"
	"slices"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
)

// Heat's check of a new stack's name can let two simultaneous creates through. The later of the two
// always sees the other, and withdraws its own.

// hasTwin tells whether another stack has the name of the one just created.
func (s *Stack) hasTwin(ctx context.Context, ours heatapi.Ref) bool {
	// A list that cannot be read is no reason to fail a create that Heat accepted.
	stacks, _ := s.client.List(ctx, url.Values{"name": {ours.Name}, "tenant": {s.client.Session.ProjectID()}})
	return slices.ContainsFunc(stacks, func(other *heatapi.Stack) bool {
		return other.Name == ours.Name && other.ID != ours.ID && other.Action() != "DELETE"
	})
}

// yield deletes the stack just created, unless its twin has gone first. It lets the create end
// before that, since whoever has joined it would take a cancellation for a failure.
func (s *Stack) yield(ctx context.Context, ours heatapi.Ref) error {
	if _, err := s.waitOut(ctx, ours); err != nil || !s.hasTwin(ctx, ours) {
		return err
	}
	s.run.Warn("Heat let two stacks called %s be created at once, so this task deleted its own, %s.", s.Name, ours.ID)
	if err := s.remove(ctx, ours, true); err != nil {
		return err
	}
	return engine.ErrStale
}
