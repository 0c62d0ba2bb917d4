package sahara

import (
	"context"
	"fmt"

	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/parallel"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara/saharaapi"
)

// Info is the task that describes the project's templates as the options that would make them.
type Info struct {
	cloud
	name string
}

// Options declares the filter.
func (t *Info) Options() option.Set {
	return append(option.Set{{Name: "name", Into: &t.name, Help: "Only the templates of this name."}}, t.Connection.Options()...)
}

// Observe reads the templates.
func (t *Info) Observe(ctx context.Context, run *engine.Run) (engine.Plan, error) {
	t.forgetNames()
	var sources, clusters []*value.Map
	err := parallel.All(ctx,
		func(ctx context.Context) (err error) {
			sources, err = t.client.List(ctx, saharaapi.NodeGroupTemplate, "")
			return err
		},
		func(ctx context.Context) (err error) {
			clusters, err = t.client.List(ctx, saharaapi.ClusterTemplate, "")
			return err
		},
	)
	if err != nil {
		return engine.Plan{}, err
	}
	ids, total := value.MapOf(), 0
	for _, kind := range []struct {
		key       string
		templates []*value.Map
		fields    []field
	}{{"node_group_templates", sources, nodeGroupTemplateFields}, {"cluster_templates", clusters, clusterTemplateFields}} {
		list := []any{}
		ids.Set(kind.key, value.MapOf())
		for _, template := range kind.templates {
			if !t.client.Owns(template) || t.name != "" && template.Text("name") != t.name {
				continue
			}
			options, err := t.describe(ctx, kind.fields, template, sources)
			if err != nil {
				return engine.Plan{}, err
			}
			list, total = append(list, options), total+1
			ids.Map(kind.key).Set(template.Text("name"), template.Get("id"))
		}
		run.Return(kind.key, mask.Verbatim{Value: list})
	}
	run.Return("ids", ids)
	return engine.Plan{Subject: "Templates found:", State: fmt.Sprint(total), NotFound: total == 0}, nil
}

func (t *Info) describe(ctx context.Context, fields []field, template *value.Map, sources []*value.Map) (*value.Map, error) {
	options := value.MapOf("name", template.Get("name"))
	err := t.addOptions(ctx, options, fields, template, func(f field) bool {
		return f.shape == flag || !f.same(template.Get(f.api), nil)
	})
	if !template.Has("node_groups") {
		return options, err
	}
	groups := []any{}
	for _, stored := range storedGroups(template, sources) {
		group := value.MapOf("name", stored.Get("name"), "count", stored.Get("count"))
		if id := stored.Get("node_group_template_id"); id != nil {
			group.Set("node_group_template", t.plainest(sources, id))
		}
		if err == nil {
			err = t.addOptions(ctx, group, groupFields, stored, func(f field) bool { return stored.Has(f.api) })
		}
		groups = append(groups, group)
	}
	options.Set("node_groups", groups)
	return options, err
}

// addOptions copies the chosen fields of an object under their options' names, with names for ids.
func (t *Info) addOptions(ctx context.Context, options *value.Map, fields []field, object *value.Map, chosen func(field) bool) error {
	for _, f := range fields {
		if chosen(f) {
			v, err := f.translate(ctx, object.Get(f.api), t.directory.Canonical)
			if err != nil {
				return err
			}
			options.Set(f.name(), v)
		}
	}
	return nil
}
