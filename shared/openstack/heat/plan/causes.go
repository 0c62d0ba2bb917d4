package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
)

// why names what makes some of a resource's properties differ: "image: parameter release".
func (n *node) why(properties []string) string {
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
		before, after := value.Differing(n.old.rest, n.new.rest)
		reasons = value.Distinct(slices.Concat(before.(*value.Map).Keys(), after.(*value.Map).Keys()))
		if n.old.written != n.new.written {
			reasons = append(reasons, "the spelling of its type")
		}
	}
	return strings.Join(slices.Compact(reasons), "; ")
}

// causes traces a property's change to the top stack's parameters, and to files and other resources.
func (n *node) causes(property string) []string {
	f := n.frame
	if f.owner == nil || f.owner.isTemplate(f.new, f.owner.new) {
		return value.Distinct(f.causes(section(n.new.raw, "properties").Get(property)))
	}
	// A group's member is defined in the group's own frame.
	group := section(f.owner.new.raw, "properties")
	member, _ := orElse(group.Get("resource_def"), group.Get("resource")).(*value.Map)
	return value.Distinct(f.owner.frame.causes(orElse(section(member, "properties").Get(property), member)))
}

func (f *frame) differs(expression any) bool {
	return !value.Equal(f.old.evaluate(expression), f.new.evaluate(expression))
}

func (f *frame) causes(expression any) (found []string) {
	f.budget.spend(valueCost)
	name, argument := call(expression)
	subject := ""
	if arguments := asList(argument); len(arguments) > 0 {
		subject = text(arguments[0])
		if name == "if" || name == "Fn::If" {
			found = f.conditionCauses(arguments[0])
		}
	}
	isResource := name == "get_resource" || name == "get_attr" || name == "Fn::GetAtt" ||
		name == "Ref" && section(f.new.template, "resources").Has(subject)
	switch {
	case isResource && f.differs(expression):
		return []string{"resource " + f.path(subject)}
	case name == "get_file" && f.differs(expression):
		return []string{"file " + subject}
	case !isResource && (name == "get_param" || name == "Ref") && f.differs(expression):
		if f.owner != nil && f.new.given.Has(subject) {
			return f.owner.causes(subject)
		}
		return []string{"parameter " + subject}
	}
	value.Rebuild(expression, func(inner any) any { found = append(found, f.causes(inner)...); return nil })
	return found
}

func (f *frame) conditionCauses(condition any) []string {
	if value.Equal(f.old.condition(condition, 0), f.new.condition(condition, 0)) {
		return nil
	}
	if name, isNamed := condition.(string); isNamed {
		causes := f.causes(section(f.new.template, "conditions").Get(name))
		return append([]string{"condition " + name}, causes...)
	}
	return f.causes(condition)
}
