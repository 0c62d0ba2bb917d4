package stack

import (
	"context"
	"fmt"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/template"
)

// backupDelay is how long an update of the legacy engine may be without its backup, at its start or end.
const backupDelay = time.Second

// runningAction is what a task has learned of an action that it did not start.
type runningAction struct {
	// hidItsInputs says that it is an update of the legacy engine, which shows the old inputs until it ends.
	hidItsInputs bool
	lookedTwice  bool
}

// join deals with an action that is running. If that has the desired inputs, its result is this task's
// result. Any other action must end first, since an update would silently cancel it. Unless done is
// true, the caller must read the stack again.
func (p *Planner) join(ctx context.Context, running *runningAction, current *heatapi.Stack, stored template.Inputs) (done bool, err error) {
	diff, err := p.compare(ctx, current, stored)
	if err == nil {
		running.hidItsInputs, err = p.client.HidesNewInputs(ctx, current)
	}
	if err != nil {
		return false, err
	}
	hasOurInputs := len(diff.changes) == 0 && !running.hidItsInputs
	isOurs := (current.Action() == "CREATE" || current.Action() == "UPDATE") && (hasOurInputs || p.KeepExisting)
	if isOurs && !p.Wait && !p.forced() {
		if current.Action() == "UPDATE" && !p.KeepExisting && !running.lookedTwice {
			running.lookedTwice = true
			return false, parallel.Sleep(ctx, backupDelay)
		}
		return true, nil
	}
	if p.Replace != nil { // An update with the same inputs need not be one that replaces anything.
		isOurs = p.updateState != notSent
	}
	if !isOurs && p.OnBusy == OnBusyFail {
		return false, p.busyError(ctx, current)
	}
	ended, err := p.awaitRunningAction(ctx, current.Ref)
	switch {
	case err != nil && !isOurs:
		return false, fmt.Errorf("nothing was sent, because an earlier action must end first: %w", err)
	case err == nil && isOurs && ended.Failed():
		return false, p.reportFailure(ctx, ended)
	default:
		return false, err
	}
}
