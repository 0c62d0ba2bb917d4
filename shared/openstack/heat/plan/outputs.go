package plan

import (
	"slices"
	"strconv"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// innerSide returns the same side as s of the stack that the resource holds, or nil if that is not certain.
func (n *resourceNode) innerSide(s *side) *side {
	switch {
	case s.isNew() && n.isCreated() == yes && n.successor != nil:
		return &n.successor.new
	case s.isNew() && n.isCreated() != no || n.nested() == nil:
		return nil
	default:
		return s.within(n.child)
	}
}

// fromNestedStack reads something from the stack that the resource holds, if Tenon can see into that.
func (n *resourceNode) fromNestedStack(s *side, read func(inner *side) any) any {
	inner := n.innerSide(s)
	switch {
	case inner == nil || inner.Template == nil:
		return n.newUnknown("the outputs of " + n.path)
	case !s.isNew() && (inner.stack.current.MayLag || n.old.is(typeRemote) && n.wasUpdatedSeparately()):
		return n.newUnknown(whatWasApplied)
	default:
		return read(inner)
	}
}

// wasUpdatedSeparately tells whether a remote stack has other inputs than its holder last gave it.
func (n *resourceNode) wasUpdatedSeparately() bool {
	written, _ := n.old.typed(n.planner, "template").(string)
	n.Spend(expression.ReadingCost * len(written))
	given, _ := value.ParseMap([]byte(written))
	parameters, _ := n.old.typed(n.planner, "parameters").(*value.Map)
	return !value.Equal(given, n.child.old.Template) || expression.Differs(parameters.Clone(), n.child.old.Given) != no
}

// nestedAttribute is get_attr on a resource that holds a stack, of which inner is one side.
func (n *resourceNode) nestedAttribute(inner *side, attribute string, rest []any) any {
	d, outputs := n.on(inner), expression.Section(inner.Template, "outputs")
	switch member, isOfMember := strings.CutPrefix(attribute, "resource."); {
	case n.isAfterUpdate && d.isTemplate() && attribute == "": // Heat adds whatever else the template reads from that stack.
		return n.newUnknown("the attributes of " + n.path)
	case d.is(typeRemote) && attribute == "stack_name":
		return inner.Pseudo("OS::stack_name")
	case d.is(typeRemote) && attribute == "outputs" && len(rest) > 0 && outputs.Has(text(rest[0])):
		return n.Select(inner.Output(text(rest[0])), rest[1:])
	case d.is(typeRemote) && attribute == "outputs" && len(rest) == 0, d.isTemplate() && attribute == "":
		return n.byName(outputs.Keys(), inner.Output)
	case d.isTemplate() && isOfMember:
		name, within, _ := strings.Cut(member, ".")
		return inner.ofMember(name, within, rest)
	case d.isTemplate() && outputs.Has(attribute):
		return n.Select(inner.Output(attribute), rest)
	case d.isGroup():
		return n.groupAttribute(inner, attribute, rest)
	default:
		return n.newUnknown("an attribute of " + n.path)
	}
}

// ofMember reads an attribute of a resource or, without one, its id.
func (s *side) ofMember(name, attribute string, rest []any) any {
	if attribute != "" {
		rest = slices.Concat([]any{attribute}, rest)
	}
	if len(rest) == 0 {
		return s.Reference(name)
	}
	return s.Attribute(name, rest)
}

// memberNames lists a group's members in Heat's order.
func (n *resourceNode) memberNames(inner *side) (names []string, areKnown bool) {
	switch members := inner.stack.members; {
	case inner.isNew():
		return members.sure, members.unsure == nil && !members.mayHaveOthers
	case n.old.isScalingGroup():
		return inner.stack.oldestFirst(), true
	default:
		return inner.stack.existingNames(), true
	}
}

func (n *resourceNode) groupAttribute(inner *side, attribute string, rest []any) any {
	d := n.on(inner)
	names, areKnown := n.memberNames(inner)
	each := func(attribute string, rest []any) func(string) any {
		return func(name string) any { return inner.ofMember(name, attribute, rest) }
	}
	member, isOfMember := strings.CutPrefix(attribute, "resource.")
	switch {
	case !areKnown:
		return n.newUnknown("the members of " + n.path)
	case d.isScalingGroup() && (attribute == "refs_map" || attribute == "outputs") && slices.ContainsFunc(names, inner.stack.isNewName):
		return n.newUnknown("the names of the new members of " + n.path)
	case d.isDeploymentGroup():
		singular := map[string]string{"deploy_stdouts": "deploy_stdout", "deploy_stderrs": "deploy_stderr", "deploy_status_codes": "deploy_status_code"}
		if singular[attribute] != "" {
			attribute = singular[attribute]
		}
		return n.Select(n.byName(slices.Sorted(slices.Values(names)), each(attribute, nil)), rest)
	case isOfMember:
		name, within, _ := strings.Cut(member, ".")
		if index, err := strconv.Atoi(name); d.isScalingGroup() && err == nil && index >= 0 && index < len(names) {
			name = names[index]
		}
		return inner.ofMember(name, within, rest)
	case attribute == "refs" && d.isScalingGroup():
		return n.inOrder(names, inner.Reference)
	case attribute == "refs":
		return n.Select(n.inOrder(names, inner.Reference), rest)
	case attribute == "refs_map" && len(rest) == 0 && !d.is(schema.Chain):
		return n.byName(names, inner.Reference)
	case d.isScalingGroup() && attribute == "current_size":
		return value.Int(len(names))
	case d.isScalingGroup() && attribute == "outputs_list":
		return n.inOrder(names, each("", rest))
	case d.isScalingGroup() && attribute == "outputs", !d.isScalingGroup() && attribute == "attributes":
		return n.byName(names, each("", rest))
	case attribute == "removed_rsrc_list" && (!inner.isNew() || n.changes.of("removal_policies", "removal_policies_mode", "count") == no):
		return &unknown{Key: "removed from " + n.path}
	case d.isScalingGroup() || slices.Contains([]string{"", "show", "refs_map", "removed_rsrc_list"}, attribute):
		return n.newUnknown("an attribute of " + n.path)
	default:
		return n.inOrder(names, each(attribute, rest))
	}
}

func (p *planner) inOrder(names []string, read func(name string) any) any {
	return p.Rebuild(value.ListOf(names), func(name any) any { return read(name.(string)) })
}

func (p *planner) byName(names []string, read func(name string) any) any {
	p.Spend(expression.MappingCost)
	all := value.MapOf()
	for _, name := range names {
		all.Set(name, read(name))
	}
	return all
}
