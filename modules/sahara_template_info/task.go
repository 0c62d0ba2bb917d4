package saharatemplateinfo

import (
	"context"
	"fmt"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// task lists the project's templates.
type task struct {
	connector sahara.Connector
	name      string
	cloud     sahara.Cloud
}

func taskFor(connector sahara.Connector) engine.Task { return &task{connector: connector} }

func (t *task) Options() option.Set {
	return append(option.Set{{Name: "name", Into: &t.name, Help: "Only the templates of this name."}}, t.connector.Options()...)
}

func (t *task) Prepare(ctx context.Context, run *engine.Run) (err error) {
	t.cloud, err = t.connector.Connect(ctx, run.Env)
	return err
}

func (*task) Guess(_ context.Context, run *engine.Run, worst engine.Plan, _ []string) (engine.Plan, error) {
	return engine.Unread(run, worst, "node_group_templates", "cluster_templates", "ids"), nil
}

func (t *task) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	nodeGroupTemplates, clusterTemplates, err := t.listAll(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	d := describer{client: t.cloud.Client, directory: t.cloud.NewDirectory(), sources: nodeGroupTemplates}
	ids, total := value.MapOf(), 0
	for _, kind := range []struct {
		key       string
		templates saharaapi.Templates
		describe  func(context.Context, *saharaapi.Template) (*value.Map, error)
	}{
		{"node_group_templates", nodeGroupTemplates, d.nodeGroupTemplate},
		{"cluster_templates", clusterTemplates, d.clusterTemplate},
	} {
		described, idsByName := []any{}, value.MapOf()
		for _, template := range kind.templates {
			if !t.selects(template) {
				continue
			}
			options, err := kind.describe(ctx, template)
			if err != nil {
				return engine.Plan{}, err
			}
			described = append(described, options)
			idsByName.Set(template.Name, template.ID)
		}
		run.Return(kind.key, mask.Verbatim{Value: described})
		ids.Set(kind.key, idsByName)
		total += len(described)
	}
	run.Return("ids", ids)
	return engine.Plan{Subject: "Templates found:", State: fmt.Sprint(total), NotFound: total == 0}, nil
}

// listAll does not filter by name, because a cluster template's groups may use any node group template.
func (t *task) listAll(ctx context.Context) (nodeGroupTemplates, clusterTemplates saharaapi.Templates, err error) {
	err = parallel.All(ctx,
		func(ctx context.Context) (err error) {
			nodeGroupTemplates, err = t.cloud.Client.Templates(ctx, saharaapi.NodeGroupTemplate, "")
			return err
		},
		func(ctx context.Context) (err error) {
			clusterTemplates, err = t.cloud.Client.Templates(ctx, saharaapi.ClusterTemplate, "")
			return err
		},
	)
	return nodeGroupTemplates, clusterTemplates, err
}

func (t *task) selects(template *saharaapi.Template) bool {
	return t.cloud.Client.Owns(template) && (t.name == "" || template.Name == t.name)
}
