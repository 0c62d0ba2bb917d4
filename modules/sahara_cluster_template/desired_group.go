package saharaclustertemplate

import (
	"errors"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
	"tenon/shared/openstack/sahara"
)

// desiredGroup is an item of the option node_groups.
type desiredGroup struct {
	name, template string
	count          int
	overrides      sahara.FieldOptions
}

func (g *desiredGroup) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &g.name, Help: "The group's name. By default its template's."},
		{
			Name: "node_group_template", Aliases: []string{"node_group_template_id", "template"}, Into: &g.template,
			Help: "The name of one of the project's node group templates, or any id. By default `name`, unless " +
				"`flavor` and `node_processes` describe a group that has no template.",
		},
		{Name: "count", Into: &g.count, Required: true, Help: "How many servers."},
	}, g.overrides.Declare(sahara.GroupFields)...)
}

// Expand reads NAME:COUNT.
func (*desiredGroup) Expand(text string) (*value.Map, error) {
	name, count, ok := strings.Cut(text, ":")
	if !ok {
		return nil, errors.New("expected NAME:COUNT or a mapping")
	}
	return value.MapOf("node_group_template", strings.TrimSpace(name), "count", count), nil
}

// templateNameOrID is "" if the group has no template.
func (g *desiredGroup) templateNameOrID() string {
	overrides := g.overrides.Values()
	isStandalone := overrides.Has(sahara.Flavor.Key) && overrides.Has(sahara.NodeProcesses.Key)
	if g.template == "" && !isStandalone {
		return g.name
	}
	return g.template
}
