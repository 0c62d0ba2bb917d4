package saharaclustertemplate

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// planner plans for one observation of the cluster template.
type planner struct {
	*sahara.Planner
	// groups is nil if the task leaves the groups alone.
	groups []desiredGroup
	// sources is all the node group templates that the project can see. They are read only if needed.
	sources saharaapi.Templates
}

func (p *planner) plan(ctx context.Context) (_ engine.Plan, err error) {
	if p.Absent {
		return p.PlanDelete(ctx, p.usedBy)
	}
	hasNote := p.Current != nil && sahara.HasNote(p.Current)
	if p.groups != nil || hasNote {
		if p.sources, err = p.Client.Templates(ctx, saharaapi.NodeGroupTemplate, ""); err != nil {
			return engine.Plan{}, err
		}
	}
	if missing := p.missingSources(); missing != nil {
		return engine.Plan{
			Subject: p.Subject(), Verb: "written",
			Changes: []engine.Change{{Field: "node_group_templates", New: missing}},
			Missing: fmt.Errorf("the project has no node group template %s; create it first", strings.Join(missing, ", ")),
		}, nil
	}
	var diff sahara.Diff
	if hasNote {
		diff, err = p.diffAndRestore(ctx)
	} else {
		diff, err = p.diff(ctx, p.CurrentFields())
	}
	if err != nil {
		return engine.Plan{}, err
	}
	for _, group := range saharaapi.DecodeNodeGroups(diff.Request.Maps(sahara.NodeGroupsKey)) {
		sahara.RepeatVolumeSize(group.Raw, p.sources.ByID(group.TemplateID))
	}
	switch {
	case p.Current == nil:
		return p.PlanCreate(diff), nil
	case len(diff.Changes) == 0:
		return p.PlanNothing(), nil
	default:
		return p.planUpdate(ctx, diff)
	}
}

// usedBy names the clusters that were made from the template.
func (p *planner) usedBy(ctx context.Context) ([]string, error) {
	return p.Clusters(ctx, func(c *saharaapi.Cluster) bool { return c.TemplateID == p.Current.ID })
}

// source returns a group's node group template, or nil if it has none or that does not exist.
func (p *planner) source(g desiredGroup) *saharaapi.Template {
	return cmp.Or(p.sources.ByID(g.templateNameOrID()), p.Client.FindOwn(p.sources, g.templateNameOrID()))
}

func (p *planner) missingSources() (missing []string) {
	for _, g := range p.groups {
		if g.templateNameOrID() != "" && p.source(g) == nil {
			missing = append(missing, g.templateNameOrID())
		}
	}
	return missing
}

// diff compares the template's own fields, and then its groups if the task gives them.
func (p *planner) diff(ctx context.Context, current *value.Map) (sahara.Diff, error) {
	if err := p.inferPlugin(); err != nil {
		return sahara.Diff{}, err
	}
	diff, err := p.Compare(ctx, sahara.ClusterTemplateFields, current, p.Desired)
	if err != nil || p.groups == nil {
		return diff, err
	}
	groups, err := p.diffGroups(ctx)
	diff.Request.Update(groups.Request)
	diff.Changes = append(diff.Changes, groups.Changes...)
	return diff, err
}

// diffAndRestore is diff for a template with a note. It also finishes the interrupted update that
// left the note: it removes the note, and restores the groups unless the task gives its own.
func (p *planner) diffAndRestore(ctx context.Context) (sahara.Diff, error) {
	backup, err := sahara.NewBackup(p.Current, p.sources, p.Secrets)
	if err != nil {
		return sahara.Diff{}, err
	}
	withoutNote := p.Current.Raw.Clone()
	withoutNote.Set(sahara.Description.Key, backup.Description)
	diff, err := p.diff(ctx, withoutNote)
	if err != nil {
		return sahara.Diff{}, err
	}
	diff.Request.SetIf(!diff.Request.Has(sahara.Description.Key), sahara.Description.Key, backup.Description)
	diff.Request.SetIf(p.groups == nil, sahara.NodeGroupsKey, backup.Groups.Encode())
	diff.Changes = append(diff.Changes, engine.Change{Field: "restored", New: []string{p.Current.String()}})
	return diff, nil
}

// inferPlugin adds the plugin and its version to the desired fields, if the user omitted them. It
// takes them from the current template, or else from the groups' templates, which must all agree.
func (p *planner) inferPlugin() error {
	for _, f := range []sahara.Field{sahara.Plugin, sahara.PluginVersion} {
		expected := cmp.Or(p.CurrentFields().Text(f.Key), p.Desired.Text(f.Key))
		for _, g := range p.groups {
			source := p.source(g)
			if source == nil {
				continue
			}
			actual := source.Raw.Text(f.Key)
			if expected = cmp.Or(expected, actual); actual != expected {
				return fmt.Errorf("%s is for %s, but cluster template %s is for %s, which cannot be changed", source, actual, p.Name, expected)
			}
		}
		if expected == "" {
			return fmt.Errorf("cluster template %s needs plugin and plugin_version, or node groups to take them from", p.Name)
		}
		p.Desired.Set(f.Key, cmp.Or(p.Desired.Text(f.Key), expected))
	}
	return nil
}

func (p *planner) planUpdate(ctx context.Context, diff sahara.Diff) (engine.Plan, error) {
	if err := p.CheckUpdate(diff); err != nil {
		return engine.Plan{}, err
	}
	clusters, err := p.usedBy(ctx)
	if err != nil {
		return engine.Plan{}, err
	}
	if err := p.CheckNoClusters(clusters); err != nil {
		return engine.Plan{}, err
	}
	if diff.Request.Has(sahara.ClusterConfigs.Key) || diff.Request.Has(sahara.NodeGroupsKey) {
		// Sahara validates these only in a request that names the plugin.
		diff.Request.Set(sahara.Plugin.Key, p.Current.Plugin)
		diff.Request.Set(sahara.PluginVersion.Key, p.Current.PluginVersion)
	}
	return engine.Plan{
		Subject: p.Subject(), Verb: "updated", Changes: diff.Changes,
		Apply: func(ctx context.Context) error { return p.Client.Update(ctx, p.Current.Ref, diff.Request) },
	}, nil
}
