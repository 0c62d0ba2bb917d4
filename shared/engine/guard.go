package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tenon/shared/base/glob"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// Guard is the value of the option prevent. A module only declares that option. The engine then
// checks each of the task's plans against it, and returns the plan's impact in the result.
type Guard []Rule

// Option declares prevent.
func (g *Guard) Option() option.Option {
	return option.Option{
		Name: "prevent", Into: g,
		Help: "Fail before any write if the plan would, or may, take one of these steps: `replace`, `delete`, or a " +
			"mapping that narrows one down.",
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

// Check returns an error that names each step that a rule forbids.
func (g Guard) Check(impact Impact) error {
	if impact.Action == "" {
		return g.checkUnknown(impact.Kind + " " + impact.Name)
	}
	var forbidden []string
	for _, step := range impact.Steps {
		if slices.ContainsFunc(g, func(r Rule) bool { return r.forbids(step) }) {
			forbidden = append(forbidden, fmt.Sprintf("%s %s (%s: %s)", step.verb(), step.Name, step.Type, step.Because))
		}
	}
	// The object itself counts as a step, for a rule that names no resource.
	forbidsAction := slices.Contains(g, Rule{action: impact.Action}) || slices.Contains(g, Rule{})
	if forbidden == nil && isDestructive(impact.Action) && forbidsAction {
		forbidden = []string{impact.Action + " the " + impact.Kind}
	}
	if forbidden == nil {
		return nil
	}
	return fmt.Errorf("%s %s: prevent forbids these steps, so nothing was written: %s; narrow prevent to allow them",
		impact.Kind, impact.Name, strings.Join(forbidden, "; "))
}

// checkUnknown refuses a write whose impact the module does not give, since it may destroy anything.
func (g Guard) checkUnknown(subject string) error {
	if len(g) == 0 {
		return nil
	}
	return fmt.Errorf("%s: the module cannot tell what its write would destroy, so prevent forbids it and nothing was written", subject)
}

// Rule forbids some steps.
type Rule struct{ action, name, kind string }

// Options declares a rule's fields.
func (r *Rule) Options() option.Set {
	return option.Set{
		{Name: "action", Into: &r.action, Choices: []string{Replace, Delete}, Help: "The step to refuse. Omitted, both."},
		{Name: "name", Into: &r.name, Help: "A pattern for the resource's path, or for its own name. `*` matches `/` too."},
		{Name: "type", Into: &r.kind, Help: "A pattern for the resource's type, as written or as the registry resolves it."},
	}
}

// Expand reads a rule that is only an action.
func (*Rule) Expand(action string) (*value.Map, error) { return value.MapOf("action", action), nil }

func (r Rule) forbids(step Step) bool {
	byAction := step.Action == r.action || r.action == "" && isDestructive(step.Action)
	return byAction && (step.Name == AnyResource || r.selects(step))
}

func isDestructive(action string) bool { return action == Replace || action == Delete }

func (r Rule) selects(step Step) bool {
	return (r.name == "" || glob.Match(r.name, step.Name) || glob.Match(r.name, path.Base(step.Name))) &&
		(r.kind == "" || glob.Match(r.kind, step.Type) || glob.Match(r.kind, step.Resolved))
}
