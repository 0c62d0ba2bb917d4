package stack

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"tenon/shared/base/transport"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/drift"
	"tenon/shared/openstack/heat/heatapi"
)

func heatsRecords(resources []*drift.Resource) (records []heatapi.Resource) {
	for _, r := range resources {
		records = append(records, r.Resource.Resource)
	}
	return records
}

// unhealthy is the status of a resource that the next update replaces.
const unhealthy = "CHECK_FAILED"

// clearingTime is how long a task goes on to clear its marks, even after it was told to stop.
const clearingTime = 20 * time.Second

// startUpdate marks the resources to recreate or replace, and sends the update. If that does not start, it clears the marks,
// since someone else's update would act on them unplanned.
func (p *Planner) startUpdate(ctx context.Context, current *heatapi.Stack, diff *difference, request heatapi.Update) (err error) {
	var marked []heatapi.Resource
	for _, r := range append(heatsRecords(diff.recreated), diff.chosen...) {
		if err == nil && r.Status != unhealthy {
			marked, err = append(marked, r), p.client.MarkUnhealthy(ctx, r, true, "Tenon is about to have it replaced")
		}
	}
	if p.hasMarked = err == nil; err == nil {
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
	p.hasMarked = false
	for _, r := range marked {
		if failure := p.client.MarkUnhealthy(ctx, r, false, "The update to recreate it did not start"); failure != nil {
			p.env.Warn("Resource %s may still be marked as unhealthy, so the next update may recreate it: %v", r.Name, failure)
		}
	}
	return err
}

// MarkHealthy plans to take back the marks that a check or a user has set. With no Resources, that is all of them.
func (o *Operator) MarkHealthy(ctx context.Context) (engine.Plan, error) {
	if err := o.readIdle(ctx, ""); err != nil || o.current == nil {
		return o.planMissing("cleared of its marks"), err
	}
	listed, err := o.client.Awaited(ctx, o.current)
	if err == nil {
		_, err = o.findResources(listed.Resources, o.Resources)
	}
	var marked []string
	for _, path := range slices.Sorted(maps.Keys(listed.Resources)) {
		// A check also marks each resource that holds a marked one, and an update may then replace the holder.
		isChosen := o.Resources == nil || slices.ContainsFunc(o.Resources, func(chosen string) bool { return strings.HasPrefix(chosen+"/", path+"/") })
		if isChosen && listed.Resources[path].Status == unhealthy {
			marked = append(marked, path)
		}
	}
	plan := o.newPlan("has no such resource that is marked as unhealthy", "cleared of its marks on "+strings.Join(marked, ", "))
	if err != nil || marked == nil {
		return plan, err
	}
	plan.Changes = []engine.Change{{Field: "unhealthy", Old: marked}}
	plan.Impact = func(context.Context) (engine.Impact, error) { return o.impactOf(), nil }
	plan.Apply = func(ctx context.Context) error {
		for _, path := range marked {
			if err := o.client.MarkUnhealthy(ctx, listed.Resources[path], false, "Marked as healthy with Tenon"); err != nil {
				return o.writeError("marking "+path+" in", err)
			}
		}
		return nil
	}
	return plan, nil
}
