package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// defineGroup makes the template of a group's members.
func (n *resourceNode) defineGroup(s *side, d *definition, members *membership) {
	definitions := value.MapOf()
	for i, name := range slices.Concat(members.sure, members.unsure) {
		n.Spend(expression.MappingCost)
		member := n.defineMember(s, d, name)
		member.SetIf(i >= len(members.sure), "condition", n.newUnknown(""))
		definitions.Set(name, member)
	}
	s.Template = groupTemplate(definitions)
	if d.isScalingGroup() && !d.is(schema.ScalingGroup) {
		s.Template = value.MapOf("HeatTemplateFormatVersion", "2012-12-12", "Resources", definitions)
	}
}

func (n *resourceNode) defineMember(s *side, d *definition, name string) *value.Map {
	property := func(name string) any { return d.typed(n.planner, name) }
	switch {
	case d.isScalingGroup():
		return n.defineScaledMember(s.stack, name)
	case d.is(schema.Chain):
		return value.MapOf("type", n.Select(property("resources"), []any{value.Number(name)}), "properties", property("resource_properties"))
	case d.isDeploymentGroup():
		properties := value.MapOf("server", n.field(property("servers"), name))
		for key := range d.Properties {
			properties.SetIf(key != "servers", key, property(key))
		}
		return value.MapOf("type", strings.TrimSuffix(strings.TrimSuffix(d.Name, "s"), "Group"), "properties", properties)
	default:
		member := property("resource_def")
		properties := n.withIndex(n.withoutNulls(n.field(member, "properties")), property("index_var"), name)
		return value.MapOf("type", n.field(member, "type"), "properties", properties, "metadata", n.field(member, "metadata"))
	}
}

func hasNull(properties any) bool {
	mapping, _ := properties.(*value.Map)
	return slices.ContainsFunc(mapping.Keys(), func(name string) bool { return mapping.Get(name) == nil })
}

// withoutNulls leaves out null properties, as a ResourceGroup does, so that they take their defaults.
func (n *resourceNode) withoutNulls(properties any) any {
	if is[*unknown](properties) {
		return n.Apply("a member's properties", properties, func(known any) (any, bool) { return n.withoutNulls(known), true })
	}
	if !hasNull(properties) {
		return properties
	}
	mapping := properties.(*value.Map).Clone()
	mapping.DeleteFunc(func(name string) bool { return mapping.Get(name) == nil })
	return mapping
}

// withIndex copies a member's properties with the index variable replaced by the member's name.
func (n *resourceNode) withIndex(v, variable any, name string) any {
	pending, _ := v.(*unknown)
	written, isText := v.(string)
	switch {
	case pending != nil && pending.IsText: // It is an id.
		return v
	case pending != nil || isText && text(variable) == "":
		return n.Apply("the index variable", []any{v, variable, name}, func(known any) (any, bool) {
			arguments := known.([]any)
			if text(arguments[1]) == "" {
				return nil, false
			}
			return n.withIndex(arguments[0], arguments[1], name), true
		})
	case isText:
		return n.ReplaceAll(written, text(variable), name)
	default:
		return n.Rebuild(v, func(inner any) any { return n.withIndex(inner, variable, name) })
	}
}

// groupTemplate is the template that Heat makes for a group.
func groupTemplate(members *value.Map) *value.Map {
	return value.MapOf("heat_template_version", "2015-04-30", "resources", members)
}
