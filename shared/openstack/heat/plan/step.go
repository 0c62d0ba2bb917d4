package plan

import (
	"cmp"
	"slices"
	"strings"

	"tenon/shared/engine"
)

// steps lists the resource's own step, if it is touched, and then those of what is in it.
func (n *resourceNode) steps() []engine.Step {
	var inner []engine.Step
	if n.child != nil {
		inner = n.child.steps()
		// Heat passes every update on to a nested stack, so its holder counts only if something in it differs.
		if len(inner) > 0 && n.updates.truth == no {
			n.updates.raise(maybe, "resources within it")
		}
		if n.updates.truth == maybe && slices.ContainsFunc(inner, func(step engine.Step) bool { return !step.Possible.Has(engine.None) }) {
			n.updates.raise(yes, "resources within it")
		}
	}
	if n.successor != nil {
		inner = append(inner, n.successor.steps()...)
	}
	step := n.step()
	n.Spend(len(step.Type) + len(step.Because))
	if step.Possible == engine.None {
		return slices.Concat(n.sideSteps, inner)
	}
	n.noteTouched()
	return slices.Concat([]engine.Step{step}, n.sideSteps, inner)
}

func (n *resourceNode) step() engine.Step {
	step := engine.Step{Name: n.path}
	step.Type, step.OtherTypes = n.types()
	var reasons []string
	switch {
	case n.current == nil && n.stays == no:
		step.Possible = engine.None
	case n.current == nil:
		step.Possible, reasons = orNone(engine.Add, n.stays), []string{n.explainPresence("new")}
	default:
		if n.stays != yes {
			step.Possible, reasons = n.removal()
			step.Disrupts = step.Possible.Has(engine.Delete) && n.serves()
		}
		if n.stays != no {
			step.Possible |= n.possible()
			step.Disrupts = step.Disrupts || n.disrupts || step.Possible.Has(engine.Replace) && n.serves()
			reasons = append(reasons, n.reasons()...)
		}
	}
	switch n.lostOnTheSide {
	case yes:
		step.Possible, reasons = engine.Delete, []string{n.whyLost}
	case maybe:
		step.Possible, reasons = step.Possible|engine.Delete, append(reasons, n.whyLost)
	}
	step.Disrupts = step.Disrupts || n.lostOnTheSide != no && n.serves()
	for _, older := range n.olderCopies {
		step.Possible, reasons = step.Possible|engine.Replace|engine.Delete, append(reasons, whyTwoCopies)
		step.Disrupts = step.Disrupts || older.rule() == nil || older.Rule.Serves
	}
	if step.Disrupts {
		step.Interrupts = n.interrupted()
	}
	if step.Possible != engine.None {
		if displaced, why := n.displaced(); displaced != nil {
			step.Disrupts, step.Interrupts, reasons = true, append(step.Interrupts, displaced...), append(reasons, why)
		}
	}
	if n.stays == yes {
		step.Fails, step.Warning = n.failure(), cmp.Or(n.warning, n.checkFailedWarning())
	}
	if n.changes != nil {
		step.Properties = map[string]bool{}
		for name, differs := range n.changes.differing {
			step.Properties[name] = differs == yes
		}
	}
	step.Because = strings.Join(slices.Compact(reasons), "; ")
	return step
}

// removal returns what becomes of a resource that leaves the stack.
func (n *resourceNode) removal() (actions engine.Actions, reasons []string) {
	reasons = []string{n.explainPresence("no longer defined")}
	if n.isRetained() != yes {
		actions |= engine.Delete
	}
	if n.isRetained() != no {
		actions |= engine.Retain
	}
	if n.isRetained() == maybe {
		reasons[0] += " " + unknownNote("the deletion_policy that Heat holds for it")
	} else if n.old.isRetained() == yes {
		reasons = append(reasons, "its deletion_policy or external_id keeps it in the cloud")
	}
	if members := n.stack.members; members != nil && members.areExchanged {
		actions |= engine.Replace
	}
	return actions, reasons
}

// types returns the type as written, and every other name by which a rule may know the resource.
func (n *resourceNode) types() (written string, others []string) {
	for _, d := range []*definition{n.old, n.new} {
		if d != nil {
			written, others = d.names[0], append(others, d.names...)
		}
	}
	if n.current != nil {
		others = append(others, n.current.Type)
	}
	if n.mayHaveAnyType || n.current != nil && !n.old.isFound {
		others = append(others, engine.Any)
	}
	for _, older := range n.olderCopies {
		written, others = cmp.Or(written, older.names[0]), append(others, older.names...)
	}
	return cmp.Or(written, engine.Any), others
}

func orNone(action engine.Actions, happens truth) engine.Actions {
	if happens == yes {
		return action
	}
	return action | engine.None
}
