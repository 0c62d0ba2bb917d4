package stack

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"tenon/shared/openstack/heat/heatapi"
)

const longestPause = 5 * time.Second

func (s *Stack) watch(ref heatapi.Ref, marker string) *heatapi.Watch {
	return &heatapi.Watch{
		Client: s.client, Ref: ref, Marker: marker, Deadline: s.deadline, LongestPause: cmp.Or(s.LongestPause, longestPause),
		OnEvent: func(event heatapi.Event) { s.run.Progress("%s", event) },
	}
}

// settle waits, and reports how the stack stood if the wait is cut short.
func (s *Stack) settle(ctx context.Context, watch *heatapi.Watch) error {
	err := watch.UntilSettled(ctx)
	if err != nil && watch.Last != nil {
		s.seen(watch.Last)
	}
	return err
}

// waitOut waits for an action that this task did not start.
func (s *Stack) waitOut(ctx context.Context, ref heatapi.Ref) (*heatapi.Stack, error) {
	s.run.Progress("Waiting for the running action on stack %s to end.", s.Name)
	marker, err := s.client.Marker(ctx, ref)
	if err != nil && !heatapi.IsNotFound(err) {
		return nil, err
	}
	watch := s.watch(ref, marker)
	err = s.settle(ctx, watch)
	return watch.Last, err
}

// follow sees this task's create or update through, and checks that it is what ended well.
func (s *Stack) follow(ctx context.Context, watch *heatapi.Watch) error {
	if s.Wait {
		if err := s.settle(ctx, watch); err != nil {
			return err
		}
	}
	current, err := s.client.Show(ctx, watch.Ref, true)
	if err != nil {
		return err
	}
	s.seen(current)
	switch {
	case current.Failed():
		return s.client.Diagnose(ctx, current)
	case current.Action() == "DELETE":
		return fmt.Errorf("someone else deleted stack %s while it was being deployed", s.Name)
	case watch.Actions > 1:
		return s.requireOurs(ctx, current)
	default:
		return nil
	}
}

// requireOurs fails if a later update, which Heat lets cut this task's short, brought other inputs.
func (s *Stack) requireOurs(ctx context.Context, current *heatapi.Stack) error {
	stored, err := s.client.Inputs(ctx, current.Ref)
	if err != nil {
		return err
	}
	diff, err := s.compare(ctx, current, stored)
	if err == nil && len(diff.changes) > 0 {
		err = fmt.Errorf("someone else updated stack %s meanwhile, and it now differs in its %s; run the task again "+
			"to overrule them", s.Name, diff.fields())
	}
	return err
}

func (s *Stack) failure(ctx context.Context, failed *heatapi.Stack) error {
	s.seen(failed)
	return s.client.Diagnose(ctx, failed)
}

func (s *Stack) requireDeleted(ctx context.Context, ended *heatapi.Stack, err error) error {
	if err != nil || ended.Deleted() {
		return err
	}
	return s.failure(ctx, ended)
}
