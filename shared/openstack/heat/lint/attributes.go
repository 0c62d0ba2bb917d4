package lint

import (
	"slices"
	"strings"

	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

func (s *stack) checkGetAttribute(arguments []*node) {
	for _, name := range arguments[:min(2, len(arguments))] {
		if _, isCall := s.callIn(name); !isCall && name.v != nil {
			s.expect(name.checkedWhen(validated), badCall, "a name in get_attr", aText)
		}
	}
	r := s.useResource(arguments[0], linked)
	if r != nil && len(arguments) > 1 {
		s.checkAttribute(r, arguments[1:])
	} else if r != nil {
		for _, name := range expression.Section(r.file.Template, "outputs").Keys() {
			s.needOutput(r, name, arguments[0])
		}
	}
}

// needOutput notes that Heat will read a nested template's output. It does so even for a property of OS::Heat::None.
func (s *stack) needOutput(r *resource, name string, read *node) {
	if read.reach == whole || read.reach == inNone {
		r.neededOutputs[name] = true
	}
}

// checkAttribute checks that a resource has the attribute that path starts with.
func (s *stack) checkAttribute(r *resource, path []*node) {
	n := path[0]
	name, isText := n.text()
	switch {
	case !isText:
	case r.file.Template != nil:
		outputs := expression.Section(r.file.Template, "outputs")
		s.needOutput(r, name, n)
		if rest, isInner := strings.CutPrefix(name, "resource."); isInner {
			resources := expression.Section(r.file.Template, "resources")
			if inner, _, _ := strings.Cut(rest, "."); !resources.Has(inner) {
				s.report(n, unknownAttribute, inner, "%s", s.describeUnknown(n, "resource of "+r.typeNames[0], inner, resources.Keys()))
			}
		} else if !outputs.Has(name) {
			s.report(n, unknownAttribute, name, "%s", s.describeUnknown(n, "output of "+r.typeNames[0], name, outputs.Keys()))
		}
	case r.schema == nil:
	case r.is(schema.Group) || r.is(schema.ScalingGroup):
		s.checkGroupAttribute(r, name, path)
	case !r.schema.HasOtherAttributes && !slices.Contains(r.schema.Attributes, name):
		s.report(n.checkedWhen(validated), unknownAttribute, name, "%s", s.describeUnknown(n, "attribute", name, r.schema.Attributes))
	}
}

// checkGroupAttribute follows the attributes that a group gathers from its members.
func (s *stack) checkGroupAttribute(group *resource, name string, path []*node) {
	member := group.members[0]
	toMember := func(path []*node) {
		if len(path) > 0 {
			s.checkAttribute(member, []*node{path[0].within(member.definition.reach)})
		}
	}
	switch {
	case name == "attributes" && group.is(schema.Group), strings.HasPrefix(name, "outputs") && slices.Contains(group.schema.Attributes, name):
		toMember(path[1:])
	case slices.Contains(group.schema.Attributes, name):
	case strings.HasPrefix(name, "resource."):
		given := s.valueOf(group.properties)
		index, _ := asFloat(strings.Split(name, ".")[1])
		if count, isKnown := s.integer(given.field("count")); isKnown && index >= count && given.field("removal_policies").isAbsent {
			s.report(path[0], unknownAttribute, name, "group %s has no member of this number; they are numbered from 0", group.name)
		}
	case group.is(schema.Group):
		toMember(path)
	default:
		s.report(path[0], unknownAttribute, name, "%s", s.describeUnknown(path[0], "attribute", name, group.schema.Attributes))
	}
}
