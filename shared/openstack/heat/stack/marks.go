package stack

import (
	"context"
	"errors"
	"strings"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/heatapi"
)

func heatResources(resources []*drift.Resource) (records []heatapi.Resource) {
	for _, r := range resources {
		records = append(records, r.Resource.Resource)
	}
	return records
}

// unhealthy is the status of a resource that the next update replaces.
const unhealthy = "CHECK_FAILED"

// clearMarksTimeout is how long a task goes on to clear its marks, even after it was told to stop.
const clearMarksTimeout = 20 * time.Second

// requestState says whether Heat has taken a request.
type requestState int

const (
	notSent requestState = iota // It may also have been refused.
	inDoubt
	started
)

// startUpdate marks the resources to recreate or replace, and sends the update. If that does not start, it clears the marks,
// since someone else's update would act on them unplanned.
func (p *Planner) startUpdate(ctx context.Context, current *heatapi.Stack, diff *difference, request heatapi.Update) (err error) {
	var marked []heatapi.Resource
	for _, r := range append(heatResources(diff.recreated), diff.chosen...) {
		if err == nil && r.Status != unhealthy && !r.WasNeverMade() {
			marked, err = append(marked, r), p.client.MarkUnhealthy(ctx, r, true, "Tenon is about to have it replaced")
		}
	}
	if p.updateState = notSent; err == nil {
		if err = p.client.Update(ctx, current.Ref, request); err == nil {
			p.updateState = started
		} else if errors.Is(err, transport.ErrUnconfirmed) {
			p.updateState = inDoubt
		}
	}
	if err == nil || marked == nil && diff.chosen == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), clearMarksTimeout)
	defer cancel()
	if p.updateState == inDoubt {
		if now, unread := p.client.Show(ctx, current.Ref, false); unread == nil && (now.Busy() || now.UpdatedAt != current.UpdatedAt) {
			p.updateState = started
			return err
		}
	}
	p.clearMarks(ctx, marked)
	return err
}

// clearMarks keeps the mark on a resource that had already failed, because clearing it would make Heat treat the
// resource as healthy.
func (p *Planner) clearMarks(ctx context.Context, marked []heatapi.Resource) {
	for _, r := range marked {
		if strings.HasSuffix(r.Status, "_FAILED") {
			p.env.Warn("Resource %s was %s, and stays marked as unhealthy, so the next update replaces it.", r.Name, r.Status)
		} else if err := p.client.MarkUnhealthy(ctx, r, false, "The update to recreate it did not start"); err != nil {
			p.env.Warn("Resource %s may still be marked as unhealthy, so the next update may recreate it: %v", r.Name, err)
		}
	}
}
