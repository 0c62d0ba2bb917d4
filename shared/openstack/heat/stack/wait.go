package stack

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"tenon/shared/openstack/heat/heatapi"
)

const defaultMaxInterval = 5 * time.Second

func (p *Planner) watch(ref heatapi.Ref, marker string) *heatapi.Watch {
	watch := &heatapi.Watch{
		Client: p.client, Ref: ref, Marker: marker, Started: p.started, Deadline: p.deadline, MaxInterval: cmp.Or(p.MaxInterval, defaultMaxInterval),
	}
	if p.env.ShowsProgress() {
		watch.OnProgress = func(line string) { p.env.Progress("%s", line) }
	}
	return watch
}

// busyError is for a task that is not to wait for someone else's action.
func (p *Planner) busyError(ctx context.Context, current *heatapi.Stack) error {
	awaited, _ := p.client.Awaited(ctx, current) // The error is still worth returning without this detail.
	return fmt.Errorf("stack %s is %s and on_busy is fail, so nothing was written%s", p.Name, current.Status, awaited.Explanation())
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
	return p.diagnoseEnded(ctx, failed)
}

// diagnoseEnded says why an action that the task has followed failed.
func (p *Planner) diagnoseEnded(ctx context.Context, failed *heatapi.Stack) error {
	if failed.Action() == "CHECK" {
		return p.client.DiagnoseCheck(ctx, failed)
	}
	return p.client.Diagnose(ctx, failed)
}

// checkDeleted takes the result of a wait, and fails unless the stack is gone.
func (p *Planner) checkDeleted(ctx context.Context, ended *heatapi.Stack, err error) error {
	if err != nil || ended.Deleted() {
		return err
	}
	return p.reportFailure(ctx, ended)
}
