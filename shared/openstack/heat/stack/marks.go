package stack

import (
	"context"
	"errors"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/heatapi"
)

func heatsRecords(resources []*drift.Resource) (records []heatapi.Resource) {
	for _, r := range resources {
		records = append(records, r.Resource.Resource)
	}
	return records
}

// clearingTime is how long a task goes on to clear its marks, even after it was told to stop.
const clearingTime = 20 * time.Second

// startUpdate marks the resources to recreate, and sends the update. If that does not start, it clears the marks,
// since someone else's update would act on them unplanned.
func (p *Planner) startUpdate(ctx context.Context, current *heatapi.Stack, diff *difference, request heatapi.Update) (err error) {
	var marked []heatapi.Resource
	for _, r := range heatsRecords(diff.recreated) {
		if err == nil && r.Status != "CHECK_FAILED" {
			marked, err = append(marked, r), p.client.MarkUnhealthy(ctx, r, true, "Tenon found it missing, and recreates it")
		}
	}
	if err == nil {
		err = p.client.Update(ctx, current.Ref, request)
	}
	if err == nil || marked == nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), clearingTime)
	defer cancel()
	if errors.Is(err, transport.ErrUnconfirmed) {
		if now, unread := p.client.Show(ctx, current.Ref, false); unread == nil && (now.Busy() || now.UpdatedAt != current.UpdatedAt) {
			return err
		}
	}
	for _, r := range marked {
		if failure := p.client.MarkUnhealthy(ctx, r, false, "The update to recreate it did not start"); failure != nil {
			p.env.Warn("Resource %s may still be marked as unhealthy, so the next update may recreate it: %v", r.Name, failure)
		}
	}
	return err
}
