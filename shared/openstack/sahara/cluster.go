package sahara

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara/saharaapi"
)

// ClusterTemplate is the task that manages one.
type ClusterTemplate struct {
	template
	groups []group

	// sources is every node group template that the project can see.
	sources []*value.Map
}

// Options declares a cluster template's fields.
func (t *ClusterTemplate) Options() option.Set {
	return t.options(saharaapi.ClusterTemplate, clusterTemplateFields, option.Option{
		Name: "node_groups", Into: &t.groups,
		Help: "All the groups, in any order, each `NAME:COUNT` or a mapping. A mapping's further fields override its " +
			"template's. A new cluster template takes its plugin from them, unless it is given.",
	})
}

// Observe plans for the template's state.
func (t *ClusterTemplate) Observe(ctx context.Context, run *engine.Run) (plan engine.Plan, err error) {
	if err := t.find(ctx, run); err != nil {
		return plan, err
	}
	if t.state == "absent" {
		return t.planDelete(ctx, t.clusters)
	}
	if t.groups != nil || hasNote(t.stored) {
		if t.sources, err = t.client.List(ctx, saharaapi.NodeGroupTemplate, ""); err != nil {
			return plan, err
		}
	}
	if missing := t.missingSources(); missing != nil {
		plan = t.plan("", "written")
		plan.Changes = []engine.Change{{Field: "node_group_templates", New: missing}}
		plan.Missing = fmt.Errorf("the project has no node group template %s; create it first", strings.Join(missing, ", "))
		return plan, nil
	}
	diff, err := t.differenceFromWhole(ctx)
	switch {
	case err != nil || t.stored != nil && diff.changes == nil:
		return t.plan("is as described", ""), err
	case t.stored == nil:
		return t.planCreate(diff), nil
	default:
		return t.planUpdate(ctx, diff)
	}
}

func (t *ClusterTemplate) clusters(ctx context.Context) ([]string, error) {
	clusters, err := t.users(ctx, saharaapi.Cluster, func(cluster *value.Map) bool { return isMadeFrom(cluster, t.stored) })
	return namesOf(saharaapi.Cluster, clusters), err
}

func (t *ClusterTemplate) source(g group) *value.Map {
	return cmp.Or(byID(t.sources, g.templateName()), t.client.Own(t.sources, g.templateName()))
}

func (t *ClusterTemplate) missingSources() (missing []string) {
	for _, g := range t.groups {
		if g.templateName() != "" && t.source(g) == nil {
			missing = append(missing, g.templateName())
		}
	}
	return missing
}

// differenceFromWhole also finishes an interrupted update of a node group template.
func (t *ClusterTemplate) differenceFromWhole(ctx context.Context) (difference, error) {
	if !hasNote(t.stored) {
		return t.difference(ctx)
	}
	was, err := t.wholeOf(t.stored, t.sources)
	if err != nil {
		return difference{}, err
	}
	t.stored.Set("description", was.description)
	diff, err := t.difference(ctx)
	if err != nil {
		return diff, err
	}
	diff.send.SetIf(!diff.send.Has("description"), "description", was.description)
	diff.send.SetIf(t.groups == nil, "node_groups", was.groups)
	diff.changes = append(diff.changes, engine.Change{Field: "restored", New: namesOf(t.kind, []*value.Map{t.stored})})
	return diff, nil
}

func (t *ClusterTemplate) difference(ctx context.Context) (difference, error) {
	wanted := t.given.values()
	if err := t.settlePlugin(wanted); err != nil {
		return difference{}, err
	}
	diff, err := t.compare(ctx, t.fields, t.stored, wanted)
	if err != nil || t.groups == nil {
		return diff, err
	}
	requests, before, after := []any{}, value.MapOf(), value.MapOf()
	for _, stored := range t.stored.Maps("node_groups") {
		before.Set(stored.Text("name"), t.outline(stored.Get("node_group_template_id"), stored.Get("count")))
	}
	for _, g := range t.groups {
		request, err := t.compareGroup(ctx, g, before, after)
		if err != nil {
			return diff, fmt.Errorf("node group %s: %w", cmp.Or(g.name, g.template), err)
		}
		requests = append(requests, request)
	}
	// Sahara's own rewriting can leave two groups of one name.
	if !value.Equal(before, after) || len(requests) != len(t.stored.List("node_groups")) {
		diff.send.Set("node_groups", requests)
		diff.changes = append(diff.changes, engine.Change{Field: "node_groups", Old: before, New: after})
	}
	return diff, nil
}

// settlePlugin fills in the plugin and its version, on which all the groups' templates must agree.
func (t *ClusterTemplate) settlePlugin(wanted *value.Map) error {
	for _, field := range []string{"plugin_name", "plugin_version"} {
		settled := cmp.Or(t.stored.Text(field), wanted.Text(field))
		for _, g := range t.groups {
			source := t.source(g)
			if settled = cmp.Or(settled, source.Text(field)); source != nil && source.Text(field) != settled {
				return fmt.Errorf("node group template %s is for %s, but cluster template %s is for %s, which cannot be changed",
					source.Text("name"), source.Text(field), t.name, settled)
			}
		}
		if settled == "" {
			return fmt.Errorf("cluster template %s needs plugin and plugin_version, or node groups to take them from", t.name)
		}
		wanted.Set(field, cmp.Or(wanted.Text(field), settled))
	}
	return nil
}

func (t *ClusterTemplate) outline(templateID, count any) *value.Map {
	return value.MapOf("node_group_template", t.plainest(t.sources, templateID), "count", count)
}

// plainest names a node group template: by its name if it is the project's own, else by its id.
func (c *cloud) plainest(sources []*value.Map, id any) any {
	if source := byID(sources, id); source != nil && c.client.Owns(source) {
		return source.Text("name")
	}
	return id
}

// compareGroup enters a group in the pictures of before and after, and returns the request for it.
func (t *ClusterTemplate) compareGroup(ctx context.Context, g group, before, after *value.Map) (*value.Map, error) {
	source, own := t.source(g), g.given.values()
	name := cmp.Or(g.name, source.Text("name"))
	if err := checkName(name); err != nil {
		return nil, err
	} else if after.Has(name) {
		return nil, errors.New("it is listed twice; give each group a name of its own")
	}
	after.Set(name, t.outline(source.Get("id"), value.Int(g.count)))

	stored := effective(source, nil)
	if i := slices.IndexFunc(t.stored.Maps("node_groups"), func(other *value.Map) bool { return other.Text("name") == name }); i >= 0 {
		stored = t.stored.Maps("node_groups")[i]
	}
	diff, err := t.compare(ctx, groupFields, stored, effective(source, own))
	if err != nil {
		return nil, err
	}
	for _, change := range diff.changes {
		if after.Map(name).Set(change.Field, change.New); before.Has(name) {
			before.Map(name).Set(change.Field, change.Old)
		}
	}
	// Each override goes as an id: the one just looked up, or the stored one that it means.
	for _, f := range groupFields {
		switch {
		case !own.Has(f.api):
		case f.names == nil:
			own.Set(f.api, f.forSahara(own.Get(f.api)))
		case diff.send.Has(f.api):
			own.Set(f.api, diff.send.Get(f.api))
		default:
			own.Set(f.api, f.forSahara(stored.Get(f.api)))
		}
	}
	return request(name, value.Int(g.count), source.Get("id"), own), nil
}

func (t *ClusterTemplate) planUpdate(ctx context.Context, diff difference) (engine.Plan, error) {
	plan := t.plan("", "updated")
	if err := t.checkUpdate(diff); err != nil {
		return plan, err
	}
	clusters, err := t.clusters(ctx)
	if clusters != nil {
		return plan, t.refusal("changed", "it is used by %s; use a new name", strings.Join(clusters, ", "))
	}
	if diff.send.Has("cluster_configs") || diff.send.Has("node_groups") {
		// Sahara validates these only in a request that names the plugin.
		diff.send.Update(value.MapOf("plugin_name", t.stored.Get("plugin_name"), "plugin_version", t.stored.Get("plugin_version")))
	}
	plan.Changes = diff.changes
	plan.Apply = func(ctx context.Context) error { return t.client.Update(ctx, t.kind, t.stored, diff.send) }
	return plan, err
}
