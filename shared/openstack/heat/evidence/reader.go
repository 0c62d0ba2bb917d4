// Package evidence reads from the cloud what a plan needs to know, and checks before the write that it still holds.
package evidence

import (
	"context"

	"tenon/shared/base/parallel"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/plan"
	"tenon/shared/openstack/heat/template"
)

// Reader gathers the evidence for one write.
type Reader struct {
	client   *heatapi.Client
	services Services
	// snapshots has the stack, unless it is new, and then each remote stack that a plan looked into.
	snapshots []*snapshot
}

// NewReader starts from a stack and its stored inputs. current is nil for a new stack.
func NewReader(client *heatapi.Client, services Services, current *heatapi.Stack, stored template.Inputs) *Reader {
	r := &Reader{client: client, services: services}
	if current != nil {
		r.snapshots = []*snapshot{{stack: current, inputs: stored}}
	}
	return r
}

// Stack reads the stack's resources.
func (r *Reader) Stack(ctx context.Context) (*plan.Stack, error) {
	err := r.snapshots[0].readResources(ctx, r.client)
	return r.snapshots[0].tree, err
}

// Plan makes a plan with the evidence that it asks for. It plans, sends all the open questions at once, and plans
// again, until none is open. unread is a failure that the steps do not allow for.
func (r *Reader) Plan(ctx context.Context, request plan.Request) (_ []engine.Step, unread error) {
	c := &cloud{Reader: r, questions: map[topic]*question{}}
	request.Cloud = c
	for {
		c.open, c.unread, c.remotes = nil, nil, nil
		steps := request.Steps()
		if c.open == nil {
			r.snapshots = append(r.snapshots, c.remotes...)
			return steps, c.unread
		}
		err := parallel.Each(ctx, c.open, func(ctx context.Context, _ int, q *question) error {
			q.answer, q.err = q.send(ctx)
			return nil
		})
		if err != nil {
			return steps, err
		}
	}
}

// Recheck returns transport.ErrConflict if a stack that was read has changed since. Heat has no conditional
// update, so this is the last thing to do before a write. A nil Reader has nothing to check.
func (r *Reader) Recheck(ctx context.Context) error {
	if r == nil {
		return nil
	}
	return parallel.Each(ctx, r.snapshots, func(ctx context.Context, _ int, s *snapshot) error {
		return s.recheck(ctx, r.client)
	})
}
