package stack

import (
	"context"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/parallel"
	"tenon/shared/base/transport"
	"tenon/shared/openstack/heat/heatapi"
)

// Heat can accept two simultaneous creates with the same name. The later task always sees the other stack, and the
// earlier task may. A task that sees a duplicate deletes its own stack. If both tasks see each other, only one must
// delete, so the task whose stack has the lower id first gives the other time to do so.

const (
	// timeToWithdraw is how long another task may take to start deleting its stack, once that is at rest.
	timeToWithdraw  = 8 * time.Second
	withdrawalPause = 250 * time.Millisecond
)

// duplicates lists the other stacks that have the name of the one just created.
func (p *Planner) duplicates(ctx context.Context, created heatapi.Ref) []*heatapi.Stack {
	// A list that cannot be read is no reason to fail a create that Heat accepted.
	stacks, _ := p.client.ListAlike(ctx, heatapi.Filter{Name: created.Name, ProjectID: p.client.ProjectID()})
	return slices.DeleteFunc(stacks, func(other *heatapi.Stack) bool {
		return !strings.EqualFold(other.Name, created.Name) || other.ID == created.ID || other.Action() == "DELETE"
	})
}

// deleteOwnDuplicate deletes the stack just created, unless the others go. It first lets the create
// end, since a task that waits for it would report a cancellation as a failure.
func (p *Planner) deleteOwnDuplicate(ctx context.Context, created heatapi.Ref) error {
	if _, err := p.awaitRunningAction(ctx, created); err != nil {
		return err
	}
	for restingSince := time.Now(); time.Since(restingSince) < timeToWithdraw && time.Now().Before(p.deadline); {
		others := p.duplicates(ctx, created)
		if len(others) == 0 {
			return nil
		} else if slices.ContainsFunc(others, func(other *heatapi.Stack) bool { return other.ID < created.ID }) {
			break
		} else if slices.ContainsFunc(others, (*heatapi.Stack).Busy) {
			restingSince = time.Now()
		}
		if err := parallel.Sleep(ctx, withdrawalPause); err != nil {
			return err
		}
	}
	p.env.Warn("Heat let two stacks called %s be created at once, so this task deleted its own, %s.", p.Name, created.ID)
	if err := p.delete(ctx, nil, created, true); err != nil {
		return err
	}
	return transport.ErrConflict
}
