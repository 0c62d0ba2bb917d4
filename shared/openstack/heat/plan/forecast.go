package plan

import (
	"cmp"
	"slices"
	"strings"

	"tenon/shared/base/placeholder"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
)

// forecast works out the top stack's outputs after the write. Heat reads those once every step has been taken.
func (st *stackNode) forecast(steps []engine.Step) *value.Map {
	st.isAfterUpdate = true
	if st.Repairs || slices.ContainsFunc(steps, func(step engine.Step) bool { return step.Type == engine.Any }) {
		st.touched[engine.Any] = true
	}
	outputs := value.MapOf()
	for _, name := range expression.Section(st.new.Template, "outputs").Keys() {
		var old any = st.newUnknown("")
		if st.Outputs.Has(name) && !st.current.MayLag {
			old = st.old.Output(name)
		}
		outputs.Set(name, st.outputAfter(old, st.new.Output(name), st.Outputs.Get(name), placeholder.Text(st.Name, name)))
	}
	return outputs
}

// outputAfter takes what the old and the new inputs make of an output, or of a part of one, and its present value.
func (st *stackNode) outputAfter(old, wanted, present any, unknownText string) any {
	if present == (absent{}) { // Only a value that is there can be kept.
		old = present
	}
	if value.Equal(old, wanted) && expression.IsKnown(wanted) { // Heat may hold 1 where the inputs have since come to say true.
		return present
	}
	switch wanted := wanted.(type) {
	case *unknown:
		if expression.Differs(old, wanted) == no && wanted.Drift != expression.Live {
			return present
		}
		if now := st.Read(wanted); wanted.Drift != expression.Live && expression.IsKnown(now) {
			return now
		}
		return placeholder.Shaped(present, unknownText)
	case *value.Map:
		after := value.MapOf()
		for key, inner := range wanted.All() {
			after.Set(key, st.outputAfter(partAt(old, key), inner, partAt(present, key), unknownText))
		}
		return after
	case []any:
		after := make([]any, len(wanted))
		for i, inner := range wanted {
			after[i] = st.outputAfter(partAt(old, i), inner, partAt(present, i), unknownText)
		}
		return after
	default:
		return wanted
	}
}

// partAt returns what a list has at an index, or a mapping under a key.
func partAt(v, place any) any {
	list, _ := v.([]any)
	mapping, _ := v.(*value.Map)
	if i, isIndex := place.(int); isIndex && i < len(list) {
		return list[i]
	} else if key, isKey := place.(string); isKey && mapping.Has(key) {
		return mapping.Get(key)
	}
	return absent{}
}

// UnknownOutputs gives each output of the wanted template a placeholder, in its present shape.
func (r Request) UnknownOutputs() *value.Map {
	outputs := value.MapOf()
	for _, name := range expression.Section(r.Wanted.Top.Template, "outputs").Keys() {
		outputs.Set(name, placeholder.Shaped(r.Outputs.Get(name), placeholder.Text(r.Name, name)))
	}
	return outputs
}

// noteTouched records the types of a resource that has a step. A type without a rule may act on anything.
func (n *resourceNode) noteTouched() {
	for _, d := range []*definition{n.old, n.new} {
		switch {
		case d == nil || d.nests() || d.staysInHeat():
		case d.rule() == nil:
			n.touched[engine.Any] = true
		default:
			n.touched[d.Name] = true
		}
	}
}

// staysInHeat tells whether a resource of the type is nothing but a record in Heat.
func (k kind) staysInHeat() bool { return k.rule() != nil && strings.HasPrefix(k.Name, "OS::Heat::") }

// isChangedByOthers tells whether the steps of other resources may have changed an attribute, as a new floating IP
// changes a server's addresses.
func (n *resourceNode) isChangedByOthers(name string) bool {
	attribute, isListed := n.attributeRule(name)
	switch {
	case !n.isAfterUpdate || attribute.IsFixed || n.old.staysInHeat():
		return false
	case !isListed || attribute.Only != nil:
		return len(n.touched) > 0
	case attribute.ShowsOtherStacks: // Any update empties Heat's cache of every resource's attributes.
		return true
	default:
		return n.touched[engine.Any] || slices.ContainsFunc(attribute.ChangedBy, func(kind string) bool { return n.touched[kind] })
	}
}

// unknownInput stands for an input that is another stack's output.
func (p *planner) unknownInput(v any) any {
	return p.newUnknown("output " + cmp.Or(placeholder.Source(v), "of another stack"))
}
