package stack

import (
	"context"
	"maps"
	"slices"
	"strings"

	"tenon/shared/engine"
)

// MarkHealthy plans to clear the unhealthy marks that a check or a user has set. Without Resources, it clears them all.
func (o *Operator) MarkHealthy(ctx context.Context) (engine.Plan, error) {
	if err := o.readIdle(ctx, ""); err != nil || o.current == nil {
		return o.planMissing("marked as healthy"), err
	}
	resources, _, err := o.client.ResourcesByPath(ctx, o.current.Ref)
	if err == nil {
		_, err = o.findResources(resources, o.Resources)
	}
	var marked []string
	for _, path := range slices.Sorted(maps.Keys(resources)) {
		// A check also marks each resource that holds a marked one, and an update may then replace the holder.
		isChosen := o.Resources == nil || slices.ContainsFunc(o.Resources, func(chosen string) bool {
			return chosen == path || holds(path, chosen) || holds(chosen, path)
		})
		if isChosen && resources[path].Status == unhealthy {
			marked = append(marked, path)
		}
	}
	plan := o.newPlan("has no unhealthy mark to clear", "cleared of the unhealthy marks on "+strings.Join(marked, ", "))
	if err != nil || marked == nil {
		return plan, err
	}
	plan.Changes = []engine.Change{{Field: "unhealthy", Old: marked}}
	plan.Impact = func(context.Context) (engine.Impact, error) { return o.impactOf(), nil }
	plan.Apply = func(ctx context.Context) error {
		for _, path := range marked {
			if err := o.client.MarkUnhealthy(ctx, resources[path], false, "Marked as healthy with Tenon"); err != nil {
				return o.writeError("marking "+path+" in", err)
			}
		}
		return nil
	}
	return plan, nil
}
