package sahara

import (
	"errors"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// group is a node group of a cluster template, as a task gives it.
type group struct {
	name, template string
	count          int
	given          given
}

func (g *group) Options() option.Set {
	return append(option.Set{
		{Name: "name", Into: &g.name, Help: "The group's name. By default its template's."},
		{
			Name: "node_group_template", Aliases: []string{"node_group_template_id", "template"}, Into: &g.template,
			Help: "The name of one of the project's node group templates, or any id. By default `name`, unless " +
				"`flavor` and `node_processes` describe a group that has no template.",
		},
		{Name: "count", Into: &g.count, Required: true, Help: "How many servers."},
	}, g.given.declare(groupFields)...)
}

// Expand reads NAME:COUNT.
func (*group) Expand(text string) (*value.Map, error) {
	name, count, ok := strings.Cut(text, ":")
	if !ok {
		return nil, errors.New("expected NAME:COUNT or a mapping")
	}
	return value.MapOf("node_group_template", strings.TrimSpace(name), "count", count), nil
}

// templateName is the name or id of the group's template, or "" if it has none.
func (g *group) templateName() string {
	if own := g.given.values(); g.template == "" && (!own.Has("flavor_id") || !own.Has("node_processes")) {
		return g.name
	}
	return g.template
}

// bareGroup is what Sahara fills in for a group that has no template.
var bareGroup = value.MapOf("volume_mount_prefix", "/volumes/disk", "use_autoconfig", true)

// effective returns the fields that Sahara stores for a group: its own over those of its template,
// which may be nil.
func effective(source, own *value.Map) *value.Map {
	if source == nil {
		source = bareGroup
	}
	fields := value.MapOf()
	for _, f := range groupFields {
		fields.Set(f.api, source.Get(f.api))
	}
	fields.Update(own)
	settings := source.Map("node_configs").Clone()
	for _, service := range own.Map("node_configs").Keys() {
		merged := settings.Map(service).Clone()
		merged.Update(own.Map("node_configs").Map(service))
		settings.Set(service, merged)
	}
	fields.Set("node_configs", settings)
	return fields
}

// overrides is the reverse of effective: Sahara stores a full copy, and forgets what was overridden.
func overrides(stored, source *value.Map) *value.Map {
	inherited, own := effective(source, nil), value.MapOf()
	for _, f := range groupFields {
		v := stored.Get(f.api)
		if f.shape == configs {
			_, v = value.Differing(inherited.Get(f.api), f.plain(v))
			inherited.Delete(f.api)
		}
		if !f.same(inherited.Get(f.api), v) {
			own.Set(f.api, f.forSahara(v))
		}
	}
	return own
}

func byID(objects []*value.Map, id any) *value.Map {
	if i := slices.IndexFunc(objects, func(object *value.Map) bool { return object.Get("id") == id }); i >= 0 {
		return objects[i]
	}
	return nil
}

// request is a group as Sahara takes it.
func request(name string, count any, templateID any, own *value.Map) *value.Map {
	fields := value.MapOf("name", name, "count", count)
	if templateID != nil {
		fields.Set("node_group_template_id", templateID)
	}
	fields.Update(own)
	return fields
}

// storedGroups returns the requests that would give a cluster template the groups that it has.
func storedGroups(template *value.Map, sources []*value.Map) []*value.Map {
	var groups []*value.Map
	for _, stored := range template.Maps("node_groups") {
		id := stored.Get("node_group_template_id")
		groups = append(groups, request(stored.Text("name"), stored.Get("count"), id, overrides(stored, byID(sources, id))))
	}
	return groups
}
