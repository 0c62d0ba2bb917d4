package heatstructuredconfig

import (
	"context"
	"fmt"
	"slices"

	"tenon/shared/engine"
	"tenon/shared/openstack/heat/softwareconfig"
)

// planRemoval removes all the configs but one. If the newest ones have the desired content, it keeps the
// oldest of those, so that runs which made them at the same time all keep the same one.
func (t *task) planRemoval(ctx context.Context, managed []*softwareconfig.Stored) (engine.Plan, error) {
	plan := engine.Plan{Subject: "Config " + t.name, State: "is absent", NotFound: true, Verb: "deleted"}
	keep := -1
	for keep+1 < len(managed) && t.isDesired(managed[keep+1]) {
		keep++
	}
	if keep >= 0 {
		plan.State, plan.Verb, plan.NotFound = "is as described", "rid of superseded copies", false
		t.run.Return("id", managed[keep].ID)
		managed = slices.Delete(managed, keep, keep+1)
	}
	ids, err := t.deletable(ctx, managed)
	if len(ids) == 0 {
		return plan, err
	}
	plan.Changes, plan.Destroys = []engine.Change{{Field: "ids", Old: ids}}, engine.Delete
	plan.Apply = func(ctx context.Context) error {
		for _, id := range ids {
			if err := t.client.DeleteConfig(ctx, id); err != nil {
				return err
			}
		}
		return nil
	}
	return plan, nil
}

// deletable returns the ids of the configs that no deployment uses. One that is in use is an error
// for state absent, and otherwise a warning.
func (t *task) deletable(ctx context.Context, configs []*softwareconfig.Stored) (ids []string, err error) {
	if len(configs) == 0 {
		return nil, nil
	}
	used, err := t.client.ConfigsInUse(ctx)
	if err != nil {
		return nil, err
	}
	for _, config := range configs {
		switch {
		case !used[config.ID]:
			ids = append(ids, config.ID)
		case t.desired == nil:
			return nil, fmt.Errorf("config %s (%s) cannot be deleted, because a software deployment uses it; delete that first", t.name, config.ID)
		default:
			t.run.Warn("The older config %s is not deleted, because a software deployment uses it.", config.ID)
		}
	}
	return ids, nil
}
