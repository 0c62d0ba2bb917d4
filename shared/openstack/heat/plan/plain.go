package plan

import (
	"cmp"
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/engine"
)

// decidePlain decides about a resource that stays, and has no nested stack.
func (n *node) decidePlain() {
	facts := n.frame.facts
	switch {
	case strings.HasSuffix(n.now().Status, "_FAILED") && n.new.resolved != typeNone:
		n.set(engine.Replace, n.previewed() == engine.Replace, "it is "+n.now().Status)
	case n.new.resolved == typeNone: // Heat never updates one.
	case n.old == nil:
		n.set(engine.Replace, false, "the stored template does not describe it")
	case alwaysReplaced(n.new):
		n.set(engine.Replace, true, "its policy replaces it on every update")
	case len(n.changedProperties()) > 0 || !value.Equal(n.old.rest, n.new.rest) || n.old.written != n.new.written:
		n.decideReached()
	default:
		n.heedPreview()
	}
	if facts.Converge && n.own.Action != engine.Replace && n.new.resolved != typeNone {
		if len(n.fixedProperties(n.new.properties.Keys())) > 0 {
			n.set(engine.Replace, false, cmp.Or(n.own.Because, "converge"))
		} else if n.own.Action == "" {
			n.set(engine.Update, false, "converge")
		}
	}
}

func (n *node) changedProperties() []string {
	before, after := value.Differing(n.old.properties, n.new.properties)
	all := before.(*value.Map).Clone()
	all.Update(after.(*value.Map))
	return all.Keys()
}

// fixedProperties picks the properties that cannot change in place, or of which that is not known.
func (n *node) fixedProperties(names []string) []string {
	schema := n.frame.facts.Schema(n.new.resolved)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return schema[name].UpdateAllowed && !replacesByPolicy(n, name)
	})
}

// isCertain tells whether some of the properties are sure to differ.
func (n *node) isCertain(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		both := []any{n.old.property(name), n.new.property(name)}
		switch {
		case holdsSymbol(both, isDoubtful) || isCall(n.new.properties) || isCall(n.old.properties):
			return false
		case isConcrete(both) || holdsSymbol(both, func(s symbol) bool { return s.changed }):
			return true
		default: // Other arguments may give a function the same result. The preview can tell, references aside.
			return n.previewed() != "" && !holdsSymbol(n.new.properties, isReference)
		}
	})
}

// decideReached decides about a resource whose definition differs.
func (n *node) decideReached() {
	changed := n.changedProperties()
	fixed := slices.DeleteFunc(n.fixedProperties(changed), func(name string) bool {
		fallback := n.frame.facts.Schema(n.new.resolved)[name].Default
		return value.Equal(orElse(n.old.property(name), fallback), orElse(n.new.property(name), fallback))
	})
	// The preview knows each type's own rules, and is right where it can resolve every value.
	previewKnows := n.previewed() != "" && !holdsSymbol(n.new.properties, isReference) && !holdsSymbol(n.old.properties, isDoubtful)
	destroys := slices.ContainsFunc(changed, func(name string) bool { return destroysUnseen(n, name) })
	switch {
	case previewKnows && n.previewed() == Unchanged && n.frame.owner == nil:
	case destroys:
		n.set(engine.Replace, n.isCertain(fixed) && n.new.resolved == typeServer, n.why(fixed))
	case len(fixed) > 0 && (!previewKnows || n.previewed() != engine.Update):
		n.set(engine.Replace, n.isCertain(fixed) && n.frame.facts.Schema(n.new.resolved) != nil, n.why(fixed))
	case n.previewed() == engine.Replace && !n.explainsReplacement():
		n.set(engine.Replace, previewKnows, n.why(changed))
	default:
		n.set(engine.Update, len(changed) == 0 || n.isCertain(changed), n.why(changed))
	}
}

func orElse(v, fallback any) any {
	if v == nil {
		return fallback
	}
	return v
}

// explainsReplacement tells whether the preview's false alarm would have it say "replaced".
func (n *node) explainsReplacement() bool {
	return !n.frame.facts.Failed && slices.ContainsFunc(n.fixedProperties(n.new.properties.Keys()), func(name string) bool {
		return holdsSymbol(n.new.property(name), isReference)
	})
}

// heedPreview keeps what the preview says of an unreached resource, unless its false alarm explains
// that. After a failure nothing is dropped, as resources may lag behind the stored inputs.
func (n *node) heedPreview() {
	const because = "Heat's preview, although its inputs are the same"
	explained := holdsSymbol([]any{n.new.properties, n.new.rest}, isReference) && !n.frame.facts.Failed
	switch action := n.previewed(); {
	case action == engine.Replace && !n.explainsReplacement():
		n.set(engine.Replace, false, because)
	case action == engine.Update && !explained && n.new.resolved == typeServer:
		n.set(engine.Replace, false, because+", as when its image's name has come to mean another")
	case action == engine.Update && !explained:
		n.set(engine.Update, false, because)
	}
}
