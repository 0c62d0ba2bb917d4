package saharaclustertemplate

import (
	"context"

	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// task manages one cluster template.
type task struct {
	sahara.TemplateTask
	groups []desiredGroup
}

func taskFor(connector sahara.Connector) engine.Task {
	return &task{TemplateTask: sahara.TemplateTask{Kind: saharaapi.ClusterTemplate, Fields: sahara.ClusterTemplateFields, Connector: connector}}
}

func (t *task) Options() option.Set {
	return t.OptionsWith(option.Option{
		Name: "node_groups", Into: &t.groups,
		Help: "All the groups, in any order, each `NAME:COUNT` or a mapping. A mapping's further fields override its " +
			"template's. A new cluster template takes its plugin from them, unless it is given.",
	})
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	shared, err := t.NewPlanner(ctx, run)
	if err != nil {
		return engine.Plan{}, err
	}
	p := &planner{Planner: shared, groups: t.groups}
	return p.plan(ctx)
}
