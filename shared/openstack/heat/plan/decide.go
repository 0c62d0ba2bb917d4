package plan

import (
	"cmp"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// decide sets the resource's step, and those of the resources nested in it.
func (n *resourceNode) decide() {
	var nested []engine.Step
	switch willExist, known := n.willExist(); {
	case !n.exists() && (willExist || !known):
		n.setStep(engine.Add, known, n.explainAddOrDelete("new"))
		nested = n.nestedSteps(engine.Add)
	case !n.exists():
	case !willExist || !known:
		n.setStep(engine.Delete, known, n.explainAddOrDelete("no longer defined"))
		nested = n.nestedSteps(engine.Delete)
	case n.old != nil && n.changesType():
		n.setStep(engine.Replace, true, "its type was "+n.old.resolvedType)
		nested = append(n.nestedSteps(engine.Delete), n.nestedSteps(engine.Add)...)
	case n.isNested() || n.hasChildren():
		nested = n.decideNested()
	default:
		n.decideWithoutNesting()
	}
	if n.step.Action != "" {
		n.steps = []engine.Step{n.step}
	}
	n.steps = append(n.steps, nested...)
}

func (n *resourceNode) willExist() (exists, known bool) {
	switch {
	case n.stack.whyMembersUnknown != "":
		return true, false
	case n.new == nil:
		return false, true
	case n.new.enabled == any(true):
		return true, true
	case n.old != nil && value.Equal(n.old.enabled, n.new.enabled):
		return n.exists(), true
	case n.stack.parent == nil && len(n.stack.facts.Preview) > 0: // Only Heat can decide the condition, and its preview has.
		return n.previewAction() != "" && n.previewAction() != engine.Delete, true
	default:
		return true, false
	}
}

func (n *resourceNode) explainAddOrDelete(fallback string) string {
	st := n.stack
	raw := section(st.new.template, "resources").Map(n.name)
	switch {
	case st.whyMembersUnknown != "":
		return st.whyMembersUnknown
	case st.parent != nil && st.parent.step.Action != "":
		return "with " + st.parent.path
	case st.parent != nil && !st.parent.isTemplate(st.new, st.parent.new):
		return cmp.Or(st.parent.explainChange(sizeProperties), "the group's size")
	case n.current().Status != "" && !n.exists():
		return "not yet created"
	case getField(raw, "condition") != nil && section(st.old.template, "resources").Has(n.name):
		return cmp.Or(strings.Join(st.conditionCauses(getField(raw, "condition")), ", "), "its condition")
	default:
		return fallback
	}
}

// changesType is false from one template to another, since Heat then updates the nested stack.
func (n *resourceNode) changesType() bool {
	wasTemplate, isTemplate := n.isTemplate(n.stack.old, n.old), n.isTemplate(n.stack.new, n.new)
	if wasTemplate || isTemplate {
		return wasTemplate != isTemplate
	}
	return n.old.resolvedType != n.new.resolvedType
}

// decideWithoutNesting decides about a resource that stays and has no nested stack.
func (n *resourceNode) decideWithoutNesting() {
	facts := n.stack.facts
	switch {
	case strings.HasSuffix(n.current().Status, "_FAILED") && n.new.resolvedType != typeNone:
		n.setStep(engine.Replace, n.previewAction() == engine.Replace, "it is "+n.current().Status)
	case n.new.resolvedType == typeNone: // Heat never updates an OS::Heat::None.
	case n.old == nil:
		n.setStep(engine.Replace, false, "the stored template does not describe it")
	case alwaysReplaced(n.new):
		n.setStep(engine.Replace, true, "its policy replaces it on every update")
	case len(n.changedProperties()) > 0 || !value.Equal(n.old.otherFields, n.new.otherFields) || n.old.writtenType != n.new.writtenType:
		n.decideChanged()
	default:
		n.decideFromPreview()
	}
	if facts.Converge && n.step.Action != engine.Replace && n.new.resolvedType != typeNone {
		if len(n.replacingProperties(n.new.properties.Keys())) > 0 {
			n.setStep(engine.Replace, false, cmp.Or(n.step.Because, "converge"))
		} else if n.step.Action == "" {
			n.setStep(engine.Update, false, "converge")
		}
	}
}

func (n *resourceNode) changedProperties() []string {
	before, after := value.Differing(n.old.properties, n.new.properties)
	all := before.(*value.Map).Clone()
	all.Update(after.(*value.Map))
	return all.Keys()
}

// replacingProperties picks the properties whose change forces a replacement. One that is not in the
// schema counts too.
func (n *resourceNode) replacingProperties(names []string) []string {
	schema := n.stack.facts.Schema(n.new.resolvedType)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return schema[name].UpdateAllowed && !replacesByPolicy(n, name)
	})
}

// isCertain tells whether at least one of the properties is sure to differ.
func (n *resourceNode) isCertain(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		both := []any{n.old.property(name), n.new.property(name)}
		switch {
		case containsPlaceholder(both, mayChange) || isCall(n.new.properties) || isCall(n.old.properties):
			return false
		case isConcrete(both) || containsPlaceholder(both, func(p placeholder) bool { return p.changed }):
			return true
		default:
			// A function may give the same result for other arguments. The preview can tell, unless there is a reference.
			return n.previewAction() != "" && !containsPlaceholder(n.new.properties, isReference)
		}
	})
}

// decideChanged decides about a resource whose definition differs.
func (n *resourceNode) decideChanged() {
	changed := n.changedProperties()
	replacing := slices.DeleteFunc(n.replacingProperties(changed), func(name string) bool {
		fallback := n.stack.facts.Schema(n.new.resolvedType)[name].Default
		return value.Equal(orElse(n.old.property(name), fallback), orElse(n.new.property(name), fallback))
	})
	// The preview applies each type's own rules, so it is right if it can resolve every value.
	previewIsReliable := n.previewAction() != "" && !containsPlaceholder(n.new.properties, isReference) && !containsPlaceholder(n.old.properties, mayChange)
	destroys := slices.ContainsFunc(changed, func(name string) bool { return destroysDespitePreview(n, name) })
	switch {
	case previewIsReliable && n.previewAction() == Unchanged && n.stack.parent == nil:
	case destroys:
		n.setStep(engine.Replace, n.isCertain(replacing) && n.new.resolvedType == typeServer, n.explainChange(replacing))
	case len(replacing) > 0 && (!previewIsReliable || n.previewAction() != engine.Update):
		n.setStep(engine.Replace, n.isCertain(replacing) && n.stack.facts.Schema(n.new.resolvedType) != nil, n.explainChange(replacing))
	case n.previewAction() == engine.Replace && !n.replacementMayBeFalseAlarm():
		n.setStep(engine.Replace, previewIsReliable, n.explainChange(changed))
	default:
		n.setStep(engine.Update, len(changed) == 0 || n.isCertain(changed), n.explainChange(changed))
	}
}

// replacementMayBeFalseAlarm tells whether the preview would report a replacement only because it
// cannot resolve a reference.
func (n *resourceNode) replacementMayBeFalseAlarm() bool {
	return !n.stack.facts.Failed && slices.ContainsFunc(n.replacingProperties(n.new.properties.Keys()), func(name string) bool {
		return containsPlaceholder(n.new.property(name), isReference)
	})
}

// decideFromPreview decides about a resource whose definition is unchanged. It keeps the preview's
// action unless that may be a false alarm. After a failed action it always keeps it, because the
// resource may not match the stored inputs.
func (n *resourceNode) decideFromPreview() {
	const because = "Heat's preview, although its inputs are the same"
	mayBeFalseAlarm := containsPlaceholder([]any{n.new.properties, n.new.otherFields}, isReference) && !n.stack.facts.Failed
	switch action := n.previewAction(); {
	case action == engine.Replace && !n.replacementMayBeFalseAlarm():
		n.setStep(engine.Replace, false, because)
	case action == engine.Update && !mayBeFalseAlarm && n.new.resolvedType == typeServer:
		n.setStep(engine.Replace, false, because+", as when its image's name has come to mean another")
	case action == engine.Update && !mayBeFalseAlarm:
		n.setStep(engine.Update, false, because)
	}
}
