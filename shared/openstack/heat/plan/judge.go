package plan

import (
	"slices"
	"strings"

	"tenon/shared/base/value"
	"tenon/shared/openstack/heat/expression"
	"tenon/shared/openstack/heat/schema"
)

// judge decides what the update does to a resource that exists and stays. It follows the order of
// Heat's own checks.
func (n *resourceNode) judge() {
	if n.new == nil {
		n.widen(n.stack.whyOpaque)
		return
	}
	n.judgeType()
	if n.replaces.truth != yes && !n.judgeExternal() && !n.new.is(schema.None) {
		n.judgeUpdate()
	}
	if n.olderCopies != nil { // Either of the two may be the one that Heat updates.
		n.doubt()
	}
	n.judgeRestrictions()
}

func (n *resourceNode) judgeUpdate() {
	n.judgeHealth()
	n.changes = n.compareProperties()
	n.settleByPreview()
	n.judgeNames()
	n.judgeFields()
	n.judgeProperties()
	n.judgeEveryUpdate()
	n.judgeDeployment()
	n.judgeRemote()
	n.judgeByPreview()
	n.judgeConverge()
	if n.disrupts {
		n.disrupted[n.current.PhysicalID] = true
	}
}

// judgeType counts any two templates as the same type, since Heat then updates the nested stack.
func (n *resourceNode) judgeType() {
	old, wanted := n.old.kind, n.new.kind
	switch isSame := old.isTemplate() == wanted.isTemplate() && (old.isTemplate() || old.Class == wanted.Class); {
	case isSame:
	case !old.isShipped || !wanted.isShipped:
		n.widen("its type was " + old.lastName() + " " + unknownNote("whether that is the same type"))
	case !old.isTemplate() && !wanted.isTemplate() && old.Successor == wanted.Class:
	default:
		n.replaces.raise(yes, "its type was "+old.lastName())
	}
	if n.stack.old.registry.MaySpreadTo(n.name, old.names) || n.stack.new.registry.MaySpreadTo(n.name, wanted.names) {
		n.doubtType("the registry maps its type for another resource " + unknownNote("whether Heat applies that to this one too"))
	}
	// The stored registry may be that of an update which did not get as far as this resource.
	if n.stack.current.MayLag && !n.looksLikeItsStoredType() {
		n.doubtType("an earlier update may have mapped its type to another " + unknownNote("its present type"))
	}
}

func (n *resourceNode) doubtType(why string) {
	n.mayHaveAnyType = true
	n.replaces.truth = min(n.replaces.truth, maybe)
	n.widen(why)
}

// looksLikeItsStoredType goes by the resource's nested stack, or by the properties that Heat last gave it.
func (n *resourceNode) looksLikeItsStoredType() bool {
	isMapped := len(n.old.names) > 1 && len(n.stack.old.registry.Targets(n.name, n.old.names[0])) > 0
	switch {
	case n.current.Nested != nil:
		return n.old.nests()
	case n.old.isTemplate():
		return false
	case !isMapped:
		return true
	}
	applied := n.Cloud.Applied(n.current)
	for _, name := range applied.Keys() {
		if _, isDeclared := n.old.Properties[name]; !isDeclared {
			return false
		}
	}
	return applied.Len() > 0
}

// judgeExternal tells whether the resource is external, in which case Heat never updates it.
func (n *resourceNode) judgeExternal() bool {
	old, wanted := n.old.fields.Get("external_id"), n.new.fields.Get("external_id")
	if old == nil && wanted == nil {
		return false
	}
	if n.stack.current.MayLag { // The stored template may be one that failed for this very reason.
		return wanted != nil
	}
	if differs := expression.Differs(old, wanted); differs != no {
		n.updates.raise(differs, "external_id")
		if differs == yes && n.replaces.truth == no {
			n.fails = "Heat cannot change an external_id; give the resource another name"
		}
	}
	return true
}

func (n *resourceNode) judgeFields() {
	for _, field := range value.Distinct(slices.Concat(n.old.fields.Keys(), n.new.fields.Keys())) {
		differs := expression.Differs(n.old.fields.Get(field), n.new.fields.Get(field))
		// Heat may have applied other fields than the stored ones, and keeps no record of them.
		if n.stack.current.MayLag && (differs != no || field == "metadata") {
			differs = maybe
		} else if differs == no && expression.DriftOf(n.new.fields.Get(field)) == expression.Live {
			differs = maybe
		} else if mentionsReference(expression.Field(n.new.raw, field)) { // Heat may give both sides the reference's new value.
			differs = min(differs, maybe)
		}
		if field == "properties" && n.changes.inWriting != no {
			continue
		}
		n.updates.raise(differs, field)
		if field == "metadata" && !n.new.isTemplate() && n.new.Overridden("needs_replace_with_tmpl_diff") {
			n.replaces.raise(differs, field)
		}
	}
	if n.old.names[0] != n.new.names[0] && !n.new.isTemplate() {
		n.updates.raise(yes, "the spelling of its type")
	}
}

func (n *resourceNode) judgeProperties() {
	for _, name := range n.changes.names() {
		differs, why := n.changes.differing[name], n.explainProperty(name)
		n.updates.raise(differs, why)
		if n.new.isTemplate() {
			continue
		}
		switch property, isDeclared := n.changes.kind.Properties[name]; {
		case !isDeclared:
			n.widen(why + " " + unknownNote("that property of "+n.new.Name))
		case property.Immutable && differs == yes && n.replaces.truth == no:
			n.fails = "Heat cannot change its property " + name
		case property.Immutable:
		case !property.UpdateAllowed || !n.changes.kind.HasUpdateHandler:
			n.replaces.raise(differs, why)
		case n.new.Rule == nil:
			n.widen(why + " " + unknownNote("what an update does to "+n.new.Name))
		default:
			n.judgeByRule(name, differs, why)
		}
	}
	if len(n.changes.differing) == 0 {
		n.updates.raise(n.changes.inWriting, "the spelling of its properties")
	} else if n.changes.inWriting == yes {
		n.updates.truth = yes
	}
}

func (n *resourceNode) judgeByRule(property string, differs truth, why string) {
	if policy, hasPolicy := n.new.Rule.Policies[property]; hasPolicy {
		n.applyPolicy(policy, differs, why)
		return
	}
	switch effect := n.new.Rule.Effects[property]; effect {
	case schema.Detaches:
		n.disrupts = n.disrupts || n.isInUse() && !n.changes.keepsEveryItem(property)
	case schema.Grows:
		n.judgeSize(property)
	default:
		n.applyEffect(effect, differs, why)
	}
}

func (n *resourceNode) applyPolicy(policy schema.Policy, happens truth, why string) {
	chosen := n.wanted(policy.Property)
	if expression.IsKnown(chosen) {
		n.applyEffect(policy.Effects[text(chosen)], happens, why)
		return
	}
	for _, effect := range policy.Effects {
		n.applyEffect(effect, min(happens, maybe), why+" "+unknownNote("its "+policy.Property))
	}
}

func (n *resourceNode) applyEffect(effect schema.Effect, happens truth, why string) {
	switch effect {
	case schema.Disrupts:
		n.disrupts = n.disrupts || n.isInUse()
	case schema.Wipes:
		n.wipes.raise(happens, why)
	case schema.Replaces:
		n.replaces.raise(happens, why)
	}
}

// judgeEveryUpdate is for what a type does whether or not a property changes.
func (n *resourceNode) judgeEveryUpdate() {
	switch rule := n.new.rule(); {
	case rule != nil && rule.Always != nil:
		n.applyPolicy(*rule.Always, yes, "its policy replaces it on every update")
	case rule == nil && !n.new.isTemplate() && !n.new.nests() && len(n.new.Properties) > 0 &&
		(n.new.Overridden("_needs_update") || n.new.Overridden("needs_replace")):
		n.widen(unknownNote("when Heat updates " + n.new.Name))
	}
}

// judgeConverge allows for any difference that Heat may find in the real resource, or for its absence.
func (n *resourceNode) judgeConverge() {
	if !n.Converge || n.new.nests() || !n.new.HasLiveState && n.current.PhysicalID != "" {
		return
	}
	n.updates.raise(maybe, "converge")
	n.replaces.raise(maybe, "converge "+unknownNote("what Heat will find"))
	n.disrupts = n.disrupts || n.serves()
	var harm string
	switch rules, _ := n.wanted("rules").([]any); {
	case n.new.is(typePort) && n.disrupts && text(n.wanted("device_id")) == "":
		harm = "unplugs it from its server"
	case n.new.is(typeSecurityGroup) && len(rules) > 0:
		harm = "fails on a group that has its own rules"
	default:
		return
	}
	n.replaces.raise(maybe, "converge "+harm)
	n.warning = "Resource " + n.path + " is at risk: converge " + harm + "."
}

// judgeRestrictions foresees the failure that the environment's restricted_actions cause.
func (n *resourceNode) judgeRestrictions() {
	restricts := func(action string) bool { return n.stack.new.registry.Restricts(n.name, action) }
	// Heat checks before it calls the type's handler, so a replacement that the handler decides escapes.
	byHandler := !n.new.isTemplate() && (n.new.isDeployment() || !n.new.HasUpdateHandler && n.changes.allowsUpdate())
	switch {
	case n.replaces.truth == yes && !byHandler && restricts("replace"):
		n.fails = "restricted_actions forbids its replacement (" + strings.Join(n.replaces.why, "; ") + ")"
	case n.replaces.truth == no && (n.updates.truth == yes || n.new.nests()) && restricts("update"):
		n.updates.raise(yes, "Heat updates it")
		n.fails = "restricted_actions forbids its update"
	case n.replaces.truth == maybe && restricts("replace"):
		n.replaces.raise(maybe, "restricted_actions would then fail the update")
	}
}
