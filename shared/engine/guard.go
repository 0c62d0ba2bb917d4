package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tenon/shared/base/option"
)

// Guard is the value of the option prevent. A module only declares that option. The engine then
// checks each of the task's plans against it, and returns the plan's impact in the result.
type Guard []Rule

// Option declares prevent.
func (g *Guard) Option() option.Option {
	return option.Option{
		Name: "prevent", Into: g, AlsoFor: option.EveryState,
		Help: "Fail before any write if the plan would, or may, take one of these steps: `replace`, `delete`, `disrupt` " +
			"(downtime), or a mapping that narrows one down.",
	}
}

func guardAmong(options option.Set) *Guard {
	for _, o := range options {
		if guard, isGuard := o.Into.(*Guard); isGuard {
			return guard
		}
	}
	return nil
}

// Types lists the rules' patterns for types.
func (g Guard) Types() (patterns []string) {
	for _, rule := range g {
		if rule.kind != "" {
			patterns = append(patterns, rule.kind)
		}
	}
	return patterns
}

// Check returns an error that names each step that a rule forbids.
func (g Guard) Check(impact Impact) error {
	if impact.Action == 0 {
		return g.checkUnknown(impact.Kind + " " + impact.Name)
	}
	added := map[string]bool{}
	for _, step := range impact.Steps {
		added[step.Name] = added[step.Name] || step.Possible.Has(Add)
	}
	var refusals []string
	for _, step := range impact.Steps {
		harm := step.harm()
		if harm.Has(Delete) && added[step.Name] { // To delete a resource and add it again is to replace it.
			harm |= Replace
		}
		if refused := harm & g.forbids(step); refused != 0 {
			refusals = append(refusals, fmt.Sprintf("%s %s (%s: %s)", step.verb(refused), step.Name, step.Type, step.Because))
		}
	}
	advice := "to allow one, write the rule as {action: ACTION, except: [NAME]}, with the step's name"
	// The object itself counts as a step, for a rule that names no resource.
	if refusals == nil && !impact.HasOwnStep && slices.ContainsFunc(g, func(r Rule) bool { return r.isGeneral() && r.actions().Has(impact.Action) }) {
		refusals, advice = []string{impact.Action.String() + " the " + impact.Kind}, "narrow prevent to allow that"
	}
	if refusals == nil {
		return nil
	}
	return forbidden{fmt.Errorf("%s %s: prevent forbids these steps, so nothing was written: %s; %s",
		impact.Kind, impact.Name, strings.Join(refusals, "; "), cmp.Or(impact.Obstacle, advice))}
}

// forbidden is the guard's refusal.
type forbidden struct{ error }

// forbids returns the actions that the rules forbid for a step's resource.
func (g Guard) forbids(step Step) (actions Actions) {
	for _, rule := range g {
		switch {
		case slices.Contains(rule.except, step.Name):
		case rule.selects(step.subject()):
			actions |= rule.actions()
		case slices.ContainsFunc(step.Interrupts, rule.selects):
			actions |= rule.actions() & disrupt
		}
	}
	return actions
}

// checkUnknown refuses a write whose impact the module does not give, since it may destroy anything.
func (g Guard) checkUnknown(subject string) error {
	if len(g) == 0 {
		return nil
	}
	return forbidden{fmt.Errorf("%s: the module cannot tell what its write would destroy, so prevent forbids it and nothing was written", subject)}
}
