package stack

import (
	"cmp"
	"context"
	"time"

	"tenon/shared/openstack/heat/heatapi"
)

const defaultMaxInterval = 5 * time.Second

func (p *Planner) watch(ref heatapi.Ref, marker string) *heatapi.Watch {
	return &heatapi.Watch{
		Client: p.client, Ref: ref, Marker: marker, Deadline: p.deadline, MaxInterval: cmp.Or(p.MaxInterval, defaultMaxInterval),
		OnEvent: func(event heatapi.Event) { p.env.Progress("%s", event) },
	}
}

// wait polls, and reports the stack's last known state if the wait fails.
func (p *Planner) wait(ctx context.Context, watch *heatapi.Watch) error {
	err := watch.Wait(ctx)
	if err != nil && watch.Last != nil {
		p.onRead(watch.Last)
	}
	return err
}

// awaitRunningAction waits for an action that this task did not start.
func (p *Planner) awaitRunningAction(ctx context.Context, ref heatapi.Ref) (*heatapi.Stack, error) {
	p.env.Progress("Waiting for the running action on stack %s to end.", p.Name)
	marker, err := p.client.LatestEventID(ctx, ref)
	if err != nil && !heatapi.IsNotFound(err) {
		return nil, err
	}
	watch := p.watch(ref, marker)
	err = p.wait(ctx, watch)
	return watch.Last, err
}

func (p *Planner) reportFailure(ctx context.Context, failed *heatapi.Stack) error {
	p.onRead(failed)
	return p.client.Diagnose(ctx, failed)
}

// checkDeleted takes the result of a wait, and fails unless the stack is gone.
func (p *Planner) checkDeleted(ctx context.Context, ended *heatapi.Stack, err error) error {
	if err != nil || ended.Deleted() {
		return err
	}
	return p.reportFailure(ctx, ended)
}
