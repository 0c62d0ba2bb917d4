package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// explainChange says why the given properties differ, as in "property image, from parameter release".
// Given none, it names the other fields that differ.
func (n *resourceNode) explainChange(properties []string) string {
	var reasons []string
	for _, name := range properties {
		if value.Equal(n.old.property(name), n.new.property(name)) {
			continue
		}
		reason := "property " + name
		if isCall(n.new.properties) || n.old != nil && isCall(n.old.properties) {
			reason = "its computed properties"
		}
		if causes := n.causes(name); causes != nil {
			reason += ", from " + strings.Join(causes, " and ")
		}
		reasons = append(reasons, reason)
	}
	if len(properties) == 0 && n.old != nil {
		before, after := value.Differing(n.old.otherFields, n.new.otherFields)
		reasons = value.Distinct(slices.Concat(before.(*value.Map).Keys(), after.(*value.Map).Keys()))
		if n.old.writtenType != n.new.writtenType {
			reasons = append(reasons, "the spelling of its type")
		}
	}
	return strings.Join(slices.Compact(reasons), "; ")
}

// causes traces a property's change to the top stack's parameters, and to files and other resources.
func (n *resourceNode) causes(property string) []string {
	st := n.stack
	if st.parent == nil || st.parent.isTemplate(st.new, st.parent.new) {
		return value.Distinct(st.causes(section(n.new.raw, "properties").Get(property)))
	}
	// A group's member is defined in the stack that holds the group.
	group := section(st.parent.new.raw, "properties")
	member, _ := orElse(group.Get("resource_def"), group.Get("resource")).(*value.Map)
	return value.Distinct(st.parent.stack.causes(orElse(section(member, "properties").Get(property), member)))
}

func (st *stackNode) differs(expression any) bool {
	return !value.Equal(st.old.evaluate(expression), st.new.evaluate(expression))
}

func (st *stackNode) causes(expression any) (found []string) {
	st.budget.spend(valueCost)
	name, argument := splitCall(expression)
	subject := ""
	if arguments := asList(argument); len(arguments) > 0 {
		subject = text(arguments[0])
		if name == "if" || name == "Fn::If" {
			found = st.conditionCauses(arguments[0])
		}
	}
	isResource := name == "get_resource" || name == "get_attr" || name == "Fn::GetAtt" ||
		name == "Ref" && section(st.new.template, "resources").Has(subject)
	switch {
	case isResource && st.differs(expression):
		return []string{"resource " + st.path(subject)}
	case name == "get_file" && st.differs(expression):
		return []string{"file " + subject}
	case !isResource && (name == "get_param" || name == "Ref") && st.differs(expression):
		if st.parent != nil && st.new.given.Has(subject) {
			return st.parent.causes(subject)
		}
		return []string{"parameter " + subject}
	}
	value.Rebuild(expression, func(inner any) any { found = append(found, st.causes(inner)...); return nil })
	return found
}

func (st *stackNode) conditionCauses(condition any) []string {
	if value.Equal(st.old.condition(condition, 0), st.new.condition(condition, 0)) {
		return nil
	}
	if name, isNamed := condition.(string); isNamed {
		causes := st.causes(section(st.new.template, "conditions").Get(name))
		return append([]string{"condition " + name}, causes...)
	}
	return st.causes(condition)
}
