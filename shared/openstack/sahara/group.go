package sahara

import (
	"tenon/shared/base/value"
	"tenon/shared/openstack/sahara/saharaapi"
)

// Effective returns the fields that Sahara stores for a node group: its overrides, laid over the
// fields of its template. For a group without a template, source is nil.
func Effective(source *saharaapi.Template, overrides *value.Map) *value.Map {
	inherited := value.MapOf(volumeMountPrefix.Key, "/volumes/disk", autoConfig.Key, true) // Sahara's defaults.
	if source != nil {
		inherited = source.Raw
	}
	fields := value.MapOf()
	for _, f := range GroupFields {
		fields.Set(f.Key, inherited.Get(f.Key))
	}
	fields.Update(overrides)
	fields.Set(nodeConfigs.Key, mergeConfigs(inherited.Map(nodeConfigs.Key), overrides.Map(nodeConfigs.Key)))
	return fields
}

func mergeConfigs(inherited, overrides *value.Map) *value.Map {
	merged := inherited.Clone()
	for _, service := range overrides.Keys() {
		settings := merged.Map(service).Clone()
		settings.Update(overrides.Map(service))
		merged.Set(service, settings)
	}
	return merged
}

// Overrides is the reverse of Effective. Sahara stores a group as a full copy and does not record
// what was overridden, so any field that differs from the template's counts as an override.
func Overrides(group saharaapi.NodeGroup, source *saharaapi.Template) *value.Map {
	inherited, overrides := Effective(source, nil), value.MapOf()
	for _, f := range GroupFields {
		v := group.Raw.Get(f.Key)
		if f.valueType == configsType {
			_, ownSettings := value.Differing(inherited.Get(f.Key), f.normalize(v))
			overrides.SetIf(!f.IsEmpty(ownSettings), f.Key, f.Encode(ownSettings))
		} else {
			overrides.SetIf(!f.equal(inherited.Get(f.Key), v), f.Key, f.Encode(v))
		}
	}
	return overrides
}

// GroupRequests returns a cluster template's groups as the request that would create them has them.
// Sources is all the node group templates that the project can see.
func GroupRequests(template *saharaapi.Template, sources saharaapi.Templates) saharaapi.NodeGroups {
	requests := make(saharaapi.NodeGroups, len(template.NodeGroups))
	for i, group := range template.NodeGroups {
		overrides := Overrides(group, sources.ByID(group.TemplateID))
		requests[i] = saharaapi.NewNodeGroup(group.Name, group.Count, group.TemplateID, overrides)
	}
	return requests
}

// RepeatVolumeSize adds the size that the object has or inherits to a request that gives it a number of
// volumes. Sahara checks the request alone, and refuses the number without the size.
func RepeatVolumeSize(request *value.Map, from *saharaapi.Template) {
	if from != nil && !volumesPerNode.IsEmpty(request.Get(volumesPerNode.Key)) && !request.Has(volumesSize.Key) {
		size := from.Raw.Get(volumesSize.Key)
		request.SetIf(!volumesSize.IsEmpty(size), volumesSize.Key, size)
	}
}

// NameOrID returns how a task refers to a node group template: by its name if it is the project's
// own, and otherwise by its id.
func NameOrID(client *saharaapi.Client, sources saharaapi.Templates, id string) string {
	if source := sources.ByID(id); source != nil && client.Owns(source) {
		return source.Name
	}
	return id
}
