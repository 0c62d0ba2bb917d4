package plan

import (
	"slices"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// reference evaluates get_attr or, if attribute is nil, get_resource.
func (st *stackNode) reference(s *side, name string, attribute []any) any {
	if name == "" { // The name is computed, so it could be any resource.
		return placeholder{isReference: true, changed: s == st.new, mayChange: true}
	}
	st.budget.spend(mappingCost)
	n := st.resource(name)
	target := placeholder{name: n.path, isReference: true}
	if output, rest, found := n.findOutput(attribute); found {
		return value.MapOf("Fn::Output", []any{target, index(n.child.output(n.child.matchingSide(s), output), rest)})
	}
	if s == st.new {
		target.changed, target.mayChange = n.referenceChanges(attribute != nil)
	}
	return value.MapOf("Fn::Output", []any{target, attribute})
}

// findOutput finds the nested template's output that get_attr or get_resource reads. It also returns
// the rest of the attribute's path.
func (n *resourceNode) findOutput(attribute []any) (name string, rest []any, found bool) {
	if n.child == nil || !n.isTemplate(n.stack.new, n.new) || n.step.Action != "" && n.step.Action != engine.Update {
		return "", nil, false
	}
	if attribute == nil {
		attribute = []any{"OS::stack_id"}
	}
	if len(attribute) == 0 {
		return "", nil, false
	}
	name = text(attribute[0])
	return name, attribute[1:], section(n.child.old.template, "outputs").Has(name) || section(n.child.new.template, "outputs").Has(name)
}

// referenceChanges tells whether the resource's attributes, or else its id, will or may change.
func (n *resourceNode) referenceChanges(attributes bool) (changed, mayChange bool) {
	switch action := n.step.Action; {
	case attributes && n.old.typeName() == typeNone && n.new.typeName() == typeNone:
		return false, false
	case attributes && n.old.typeName() == typeValue && n.new.typeName() == typeValue && action != engine.Add && action != engine.Delete:
		differs := !value.Equal(n.old.properties, n.new.properties) && action != ""
		return differs, differs && (!n.step.Certain || !isConcrete(n.new.properties))
	case action != "" && action != engine.Update:
		return true, attributes || !n.step.Certain
	case attributes && (action == engine.Update || n.child != nil && n.child.outputsDiffer()):
		return true, true
	default:
		return false, false
	}
}

func (st *stackNode) output(s *side, name string) any {
	output := section(s.template, "outputs").Map(name)
	if condition := getField(output, "condition"); condition != nil {
		return s.evaluateIf([]any{condition, getField(output, "value")})
	}
	return s.evaluate(getField(output, "value"))
}

// outputsDiffer tells whether any output differs, here or in a nested stack.
func (st *stackNode) outputsDiffer() bool {
	if st.cachedOutputsDiffer == nil {
		st.cachedOutputsDiffer = new(st.compareOutputs())
	}
	return *st.cachedOutputsDiffer
}

func (st *stackNode) compareOutputs() bool {
	for _, name := range slices.Concat(section(st.old.template, "outputs").Keys(), section(st.new.template, "outputs").Keys()) {
		if !value.Equal(st.output(st.old, name), st.output(st.new, name)) {
			return true
		}
	}
	for _, name := range section(st.new.template, "resources").Keys() {
		if child := st.resource(name).child; child != nil && child.outputsDiffer() {
			return true
		}
	}
	return false
}
