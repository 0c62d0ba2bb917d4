// Package evidence reads from the cloud what a plan needs to know, and checks before the write that it still holds.
package evidence

import (
	"cmp"
	"context"
	"slices"

	"tenon/shared/base/parallel"
	"tenon/shared/openstack/heat/expression"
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

// Plan makes a plan with the evidence that it asks for. unread is a failure that the steps do not allow for.
func (r *Reader) Plan(ctx context.Context, request plan.Request) (result plan.Result, unread error) {
	c := r.newCloud()
	request.Cloud = c
	unread = c.answer(ctx, func() { result = request.Within(new(expression.Budget)) })
	return result, unread
}

// Declared lists what the stack declares. compared names, for a type, the properties whose values are needed.
// unread is a failure that left some of those unknown.
func (r *Reader) Declared(ctx context.Context, current *plan.Stack, compared func(kind string) []string) (all []plan.Declared, unread error) {
	c := r.newCloud()
	survey := plan.Survey{Current: current, Stored: r.snapshots[0].inputs, Compared: compared, Cloud: c}
	// Attributes are slow to read, so they are only for what the events leave open.
	for _, survey.ReadsAttributes = range []bool{false, true} {
		if unread = c.answer(ctx, func() { all = survey.Declared() }); !slices.ContainsFunc(all, plan.Declared.LacksValues) {
			break
		}
	}
	for _, q := range c.questions { // A plan allows for some failures, but any of them leaves something unchecked.
		unread = cmp.Or(unread, q.err)
	}
	return all, unread
}

func (r *Reader) newCloud() *cloud { return &cloud{Reader: r, questions: map[topic]*question{}} }

// answer runs work, sends the questions that it raised in parallel, and repeats until it raises no new question.
func (c *cloud) answer(ctx context.Context, work func()) (unread error) {
	for {
		c.open, c.unread, c.remotes = nil, nil, nil
		if work(); c.open == nil {
			c.snapshots = append(c.snapshots, c.remotes...)
			return c.unread
		}
		err := parallel.Each(ctx, c.open, func(ctx context.Context, _ int, q *question) error {
			q.answer, q.err = q.send(ctx)
			return nil
		})
		if err != nil {
			return err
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
