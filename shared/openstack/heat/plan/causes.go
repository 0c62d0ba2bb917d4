package plan

import (
	"cmp"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
)

// explainPresence says why a resource is added or removed.
func (n *resourceNode) explainPresence(fallback string) string {
	st := n.stack
	condition := expression.Field(st.new.resources().Map(n.name), "condition")
	switch {
	case st.WhyDeleted != "":
		return st.WhyDeleted
	case st.whyOpaque != "":
		return st.whyOpaque
	case st.holder != nil && (st.remains != yes || st == st.holder.successor):
		return "with " + st.holder.path
	case st.members != nil && n.current == nil && is[*unknown](condition) && st.members.sure != nil:
		return "a rolling update adds it for a time"
	case st.members != nil:
		return st.members.why
	case n.current == nil && st.current.Resources[n.name] != nil:
		return "not yet created"
	case condition != nil && st.old.resources().Has(n.name):
		why := cmp.Or(strings.Join(st.conditionCauses(condition), ", "), "its condition")
		if what := expression.WhyUnknown(st.new.Condition(condition)); what != "" {
			why += " " + unknownNote(what)
		}
		return why
	default:
		return fallback
	}
}

// explainProperties explains those of some properties that differ.
func (n *resourceNode) explainProperties(names ...string) string {
	var reasons []string
	for _, name := range names {
		if n.changes != nil && n.changes.differing[name] != no {
			reasons = append(reasons, n.explainProperty(name))
		}
	}
	return strings.Join(reasons, "; ")
}

// explainProperty says why a property differs, as in "property image, from parameter release".
func (n *resourceNode) explainProperty(name string) string {
	reason := "property " + name
	if name == wholeMapping {
		reason = "its computed properties"
	}
	if causes := n.causes(name); causes != nil {
		reason += ", from " + strings.Join(causes, " and ")
	}
	if n.changes != nil && n.changes.differing[name] == maybe && n.changes.whyUnknown[name] != "" {
		reason += " " + unknownNote(n.changes.whyUnknown[name])
	}
	return reason
}

// causes traces a property's change to the top stack's parameters, and to files and other resources.
func (n *resourceNode) causes(property string) []string {
	st := n.stack
	if st.members == nil {
		return value.Distinct(st.causes(expression.Section(n.new.raw, "properties").Get(property)))
	}
	// A group's member is defined in the stack that holds the group.
	group := expression.Section(st.holder.new.raw, "properties")
	member := cmp.Or(group.Map("resource_def"), group.Map("resource"), group)
	return value.Distinct(st.holder.stack.causes(cmp.Or[any](member.Map("properties").Get(property), group.Get(property), member)))
}

// differs remembers its answers, since many resources read the same parameters.
func (st *stackNode) differs(call any) bool {
	if !expression.IsKnown(call) {
		return true
	}
	key := string(value.JSON(call))
	if _, isKnown := st.differingCalls[key]; !isKnown {
		st.differingCalls[key] = expression.Differs(st.old.Evaluate(call), st.new.Evaluate(call)) != no
	}
	return st.differingCalls[key]
}

func (st *stackNode) causes(v any) (found []string) {
	st.Spend(expression.ValueCost)
	name, argument := expression.SplitCall(v)
	arguments := append(expression.AsList(argument), nil)
	subject := text(arguments[0])
	if name == "if" || name == "Fn::If" {
		found = st.conditionCauses(arguments[0])
	}
	isResource := name == "get_resource" || name == "get_attr" || name == "Fn::GetAtt" || name == "Ref" && st.new.resources().Has(subject)
	switch {
	case subject == "":
	case isResource && st.differs(v):
		return []string{"resource " + st.path(subject)}
	case name == "get_file" && st.differs(v):
		return []string{"file " + subject}
	case !isResource && (name == "get_param" || name == "Ref") && st.differs(v):
		if given, _ := st.new.Given.(*value.Map); st.holder != nil && st.holder.new.isTemplate() && given.Has(subject) {
			return st.holder.causes(subject)
		}
		return []string{"parameter " + subject}
	}
	value.Rebuild(v, func(inner any) any { found = append(found, st.causes(inner)...); return nil })
	return found
}

func (st *stackNode) conditionCauses(condition any) []string {
	if expression.Differs(st.old.Condition(condition), st.new.Condition(condition)) == no {
		return nil
	}
	if name, isNamed := condition.(string); isNamed {
		return append([]string{"condition " + name}, st.causes(expression.Section(st.new.Template, "conditions").Get(name))...)
	}
	return st.causes(condition)
}
