package saharatest

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

func hasID(id string) func(*value.Map) bool {
	return func(object *value.Map) bool { return object.Text("id") == id }
}

func (s *Server) find(collection, id string) *value.Map {
	if i := slices.IndexFunc(s.objects[collection], hasID(id)); i >= 0 {
		return s.objects[collection][i]
	}
	return nil
}

// list matches any part of a name, as Sahara does on most databases.
func (s *Server) list(collection, name string) []any {
	matches := []any{}
	for _, object := range s.objects[collection] {
		if strings.Contains(object.Text("name"), name) {
			matches = append(matches, object)
		}
	}
	return matches
}

func (s *Server) create(collection string, fields *value.Map) *value.Map {
	object := value.MapOf("id", "id-"+fields.Text("name"), "project_id", ProjectID, "plugin_name", "vanilla", "plugin_version", "2.7")
	s.update(collection, object, fields)
	s.objects[collection] = append(s.objects[collection], object)
	return object
}

func (s *Server) update(collection string, object, fields *value.Map) {
	object.Update(fields)
	if fields.Has("node_groups") {
		groups := []any{}
		for _, group := range fields.Maps("node_groups") {
			groups = append(groups, s.expand(group))
		}
		object.Set("node_groups", groups)
	}
	if collection == NodeGroupTemplates {
		s.resetGroups(object)
	}
}

// expand returns a group as Sahara stores it: a copy of its template, with its overrides on top.
func (s *Server) expand(group *value.Map) *value.Map {
	source := s.find(NodeGroupTemplates, group.Text("node_group_template_id"))
	if source == nil {
		source = value.MapOf("volume_mount_prefix", "/volumes/disk", "use_autoconfig", true)
	}
	return merge(source, group)
}

func merge(base, overrides *value.Map) *value.Map {
	merged := base.Clone()
	for key, v := range overrides.All() {
		if inner, isMap := v.(*value.Map); isMap {
			v = merge(base.Map(key), inner)
		}
		merged.Set(key, v)
	}
	return merged
}

// resetGroups gives each group that uses a node group template that one's name, and drops its overrides.
func (s *Server) resetGroups(source *value.Map) {
	for _, template := range s.objects[ClusterTemplates] {
		groups := template.List("node_groups")
		for i, group := range template.Maps("node_groups") {
			if id := source.Text("id"); group.Text("node_group_template_id") == id {
				groups[i] = s.expand(value.MapOf("node_group_template_id", id, "count", group.Get("count")))
			}
		}
	}
}
