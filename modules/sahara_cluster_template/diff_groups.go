package saharaclustertemplate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/sahara"
	"tenon/shared/openstack/sahara/saharaapi"
)

// groupsDiff collects the comparison of the current groups with the desired ones.
type groupsDiff struct {
	current, requests saharaapi.NodeGroups
	// before and after show each group by its name: its template, its count and the fields that differ.
	before, after *value.Map
}

// diffGroups compares the groups as one field, because Sahara can only replace all of them.
func (p *planner) diffGroups(ctx context.Context) (sahara.Diff, error) {
	d := &groupsDiff{before: value.MapOf(), after: value.MapOf()}
	if p.Current != nil {
		d.current = p.Current.NodeGroups
	}
	for _, group := range d.current {
		d.before.Set(group.Name, p.summary(group.TemplateID, group.Count))
	}
	for _, g := range p.groups {
		if err := p.addGroup(ctx, d, g); err != nil {
			return sahara.Diff{}, fmt.Errorf("node group %s: %w", cmp.Or(g.name, g.template), err)
		}
	}
	// The lengths matter too, because a reset by Sahara can leave two groups with one name.
	if value.Equal(d.before, d.after) && len(d.requests) == len(d.current) {
		return sahara.Diff{}, nil
	}
	return sahara.Diff{
		Request: value.MapOf(sahara.NodeGroupsKey, d.requests.Encode()),
		Changes: []engine.Change{{Field: "node_groups", Old: d.before, New: d.after}},
	}, nil
}

// addGroup compares a desired group with the current one of its name. A new group is compared with
// its template, so that only its overrides show.
func (p *planner) addGroup(ctx context.Context, d *groupsDiff, g desiredGroup) error {
	name, templateID, source := g.name, "", p.source(g)
	if source != nil {
		name, templateID = cmp.Or(g.name, source.Name), source.ID
	}
	if err := sahara.CheckName(name); err != nil {
		return err
	}
	if d.after.Has(name) {
		return errors.New("it is listed twice; give each group a name of its own")
	}
	current, overrides := sahara.Effective(source, nil), g.overrides.Values()
	if i := slices.IndexFunc(d.current, func(group saharaapi.NodeGroup) bool { return group.Name == name }); i >= 0 {
		current = d.current[i].Raw
	}
	diff, err := p.Compare(ctx, sahara.GroupFields, current, sahara.Effective(source, overrides))
	if err != nil {
		return err
	}
	d.after.Set(name, p.summary(templateID, g.count))
	for _, change := range diff.Changes {
		d.after.Map(name).Set(change.Field, change.New)
		if d.before.Has(name) {
			d.before.Map(name).Set(change.Field, change.Old)
		}
	}
	d.requests = append(d.requests, saharaapi.NewNodeGroup(name, g.count, templateID, encodeOverrides(overrides, current, diff)))
	return nil
}

func (p *planner) summary(templateID string, count int) *value.Map {
	var template any
	if templateID != "" {
		template = sahara.NameOrID(p.Client, p.sources, templateID)
	}
	return value.MapOf("node_group_template", template, "count", value.Int(count))
}

// encodeOverrides returns a group's overrides as a request has them. Where the user may have given a
// name, it takes the id that the diff looked up or, if the field does not differ, the current value.
func encodeOverrides(overrides, current *value.Map, diff sahara.Diff) *value.Map {
	encoded := value.MapOf()
	for _, f := range sahara.GroupFields {
		switch {
		case !overrides.Has(f.Key):
		case !f.IsReference():
			encoded.Set(f.Key, f.Encode(overrides.Get(f.Key)))
		case diff.Request.Has(f.Key):
			encoded.Set(f.Key, diff.Request.Get(f.Key))
		default:
			encoded.Set(f.Key, f.Encode(current.Get(f.Key)))
		}
	}
	return encoded
}
