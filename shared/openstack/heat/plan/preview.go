package plan

import (
	"tenon/shared/engine"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/heatapi"
	"tenon/shared/openstack/heat/schema"
	"tenon/shared/openstack/heat/template"
)

// Preview is what Heat expects an update to do. It runs each type's own rules, but it takes every
// reference for a change, so it counts only for a resource that has none. It also takes a name and its id as different.
type Preview struct {
	verdicts map[previewKey]engine.Actions
	// IsMissing says that Heat gave no answer, and not because of a reference. LacksNested says so of the nested stacks.
	IsMissing, LacksNested bool
}

// previewKey names a resource by its stack's id. A nested stack that Heat makes only for the preview has no id,
// and is named after the path to it.
type previewKey struct{ stack, resource string }

// NewPreview indexes Heat's answer.
func NewPreview(answer heatapi.Preview) Preview {
	p := Preview{verdicts: map[previewKey]engine.Actions{}}
	for action, resources := range map[engine.Actions][]heatapi.Resource{
		engine.None: answer.Unchanged, engine.Add: answer.Added, engine.Update: answer.Updated,
		engine.Replace: answer.Replaced, engine.Delete: answer.Deleted,
	} {
		for _, r := range resources {
			stack := r.StackID
			if stack == "None" {
				stack = r.Raw.Text("stack_name")
			}
			if key := (previewKey{stack, r.Name}); p.verdicts[key] == 0 {
				p.verdicts[key] = action
			} else { // Two paths can give one name, and then neither verdict can be relied on.
				p.verdicts[key] = anyAction
			}
		}
	}
	return p
}

// MayConfusePreview tells whether a function may get a reference, which the preview takes as null. In a nested
// stack, any reference may come to a function through a parameter.
func MayConfusePreview(inputs template.Inputs, withNested bool) (found bool) {
	for _, written := range inputs.Templates() {
		expression.Walk(expression.Section(written, "resources"), func(part any) {
			name, argument := expression.SplitCall(part)
			isCall := expression.IsFunction(name)
			found = found || isCall && mentionsReference(argument) || isCall && withNested && mentionsReference(part)
		})
	}
	return found
}

func (st *stackNode) nameInPreview() string {
	if st.holder == nil {
		return st.current.Name
	}
	return st.holder.stack.nameInPreview() + "-" + st.holder.name
}

// previewed returns the preview's action for the resource, or zero.
func (n *resourceNode) previewed() engine.Actions {
	return n.Preview.verdicts[previewKey{n.stack.current.ID, n.name}] | n.Preview.verdicts[previewKey{n.stack.nameInPreview(), n.name}]
}

// previewSeesAll tells whether the preview had the values that the update will have.
func (n *resourceNode) previewSeesAll() bool {
	holder := n.stack.holder
	return n.new != nil && !n.new.mentionsReference() && (holder == nil || holder.previewSeesAll() && holder.passesOnExactly())
}

// passesOnExactly tells whether the preview gives a nested stack the same definitions as the update will.
func (n *resourceNode) passesOnExactly() bool {
	if !n.new.is(schema.Group) {
		return n.new.isTemplate() || n.new.is(schema.Chain)
	}
	properties := n.field(n.new.typed(n.planner, "resource_def"), "properties")
	return !hasNull(properties)
}

// settleByPreview removes the doubt about properties that the preview found to be the same.
func (n *resourceNode) settleByPreview() {
	if n.previewed() == engine.None && n.previewSeesAll() && !n.new.nests() && n.olderCopies == nil && n.changes.inWriting == maybe {
		n.changes.inWriting = no
		clear(n.changes.differing)
	}
}

// judgeByPreview adds what the preview expects and Tenon does not.
func (n *resourceNode) judgeByPreview() {
	if n.new.nests() {
		return
	}
	switch previewed := n.previewed(); {
	case (n.Preview.IsMissing || n.Preview.LacksNested && n.stack.holder != nil) && n.updates.truth != no:
		n.replaces.raise(maybe, n.updates.why[0]+" "+unknownNote("Heat's preview, which failed"))
	case !previewed.IsCertain() || n.possible() == previewed || !n.previewSeesAll():
	case previewed == engine.Replace && !n.possible().Has(engine.Replace) && !n.changes.isRespelled:
		n.replaces.raise(maybe, "Heat's preview expects a replacement")
	case previewed == engine.Update && n.possible() == engine.None && n.new.Rule == nil:
		n.widen("Heat's preview expects an update " + unknownNote("what an update does to "+n.new.Name))
	case previewed == engine.Update && n.possible() == engine.None:
		n.updates.raise(maybe, "Heat's preview expects an update")
	}
}
