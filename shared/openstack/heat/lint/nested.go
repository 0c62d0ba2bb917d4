package lint

import (
	"cmp"
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// defineMembers finds what a group or a chain is made of. One member stands for all those of a group.
func (s *stack) defineMembers(r *resource) {
	if !r.is(schema.Group) && !r.is(schema.ScalingGroup) && !r.is(schema.Chain) {
		return
	}
	given := s.valueOf(r.properties)
	property := func(name string) *node { return s.valueOf(given.field(name)) }
	switch {
	case r.is(schema.Group):
		definition := property("resource_def").within(reachOfMembers(property("count"), true))
		variable, _ := property("index_var").text()
		definition.indexVariables = append(slices.Clip(definition.indexVariables), cmp.Or(variable, "%index%"))
		s.addMember(r, definition, definition.field("type"), definition.field("properties"))
	case r.is(schema.ScalingGroup):
		size := property("desired_capacity")
		if size.isAbsent {
			size = property("min_size")
		}
		definition := property("resource").within(reachOfMembers(size, false))
		if definition.kind() == aMapping && definition.field("type").isAbsent {
			s.reportKey(definition, missingProperty, "the definition of a member needs a type")
		} else if properties := definition.field("properties"); !properties.isAbsent {
			s.expect(s.valueOf(properties), wrongType, "the properties of a member", aMapping)
		}
		s.addMember(r, definition, definition.field("type"), definition.field("properties"))
	default:
		for _, kind := range property("resources").items() {
			s.addMember(r, kind, kind, given.field("resource_properties"))
		}
	}
}

// reachOfMembers allows for a group that is empty. An unknown size counts as above 0, as it usually is.
func reachOfMembers(size *node, hasDefault bool) reach {
	if count, isNumber := asFloat(size.v); isNumber && count < 1 || size.v == nil && !hasDefault {
		return inEmptyGroup
	}
	return whole
}

func (s *stack) addMember(group *resource, definition, kind, properties *node) {
	member := &resource{
		name: string(value.Int(len(group.members))), definition: definition, properties: properties, isEnabled: true,
		registry: group.registry.ForNestedStack(group.name, group.typeNames),
	}
	group.members = append(group.members, member)
	s.findType(member, s.valueOf(kind))
	s.defineMembers(member)
}

// checkNested checks the templates that a resource or its members use.
func (s *stack) checkNested(r *resource) {
	for _, member := range r.members {
		s.checkNested(member)
	}
	if r.file.Template == nil || s.endless[r.typeName()] {
		return
	}
	if s.depth >= template.MaxNesting {
		s.endless[r.typeName()] = true
		s.report(r.definition.field(s.keyword("type")), cycle, r.typeNames[0], "through the registry, this template includes itself without end")
		return
	}
	reach := r.properties.reach
	if reach != whole {
		reach.stage = ignored
	}
	nested := s.newStack(r.file, reach)
	nested.caller, nested.depth, nested.neededOutputs = r.definition, s.depth+1, r.neededOutputs
	nested.registry = r.registry.ForNestedStack(r.name, r.typeNames)
	nested.scope.Pass(s.passedTo(r, nested))
	nested.check()
}

// passedTo returns the values that a resource gives its template.
func (s *stack) passedTo(r *resource, nested *stack) *value.Map {
	passed, given := value.MapOf(), s.valueOf(r.properties)
	for _, declaration := range nested.section("parameters").fields() {
		switch property := given.field(declaration.name); {
		case !given.isKnown() || property.isAbsent && !s.hasDefault(nested.scope.Template, property.name):
			passed.Set(property.name, s.newUnknown(false))
		case !property.isAbsent:
			if v := s.evaluate(property); v != nil {
				passed.Set(property.name, v)
			} else { // A group drops a null, and an `if` may leave one out, so the default may apply.
				passed.Set(property.name, s.newUnknown(false))
			}
			if source := s.secretIn(property); source != "" {
				nested.hidden[property.name] = source
			}
		}
	}
	return passed
}
