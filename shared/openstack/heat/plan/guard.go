package plan

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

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

// Expand reads a bare action.
func (*Rule) Expand(action string) (*value.Map, error) { return value.MapOf("action", action), nil }

const notSlash = "\x00"

var asPathPattern = strings.NewReplacer("/", notSlash, "[!", "[^")

// glob matches as a shell does. A pattern that is not valid matches everything, so that a slip
// never opens the guard.
func glob(pattern, text string) bool {
	matched, err := path.Match(asPathPattern.Replace(pattern), strings.ReplaceAll(text, "/", notSlash))
	return matched || err != nil
}

func (r Rule) forbids(step Step) bool {
	byAction := step.Action == r.action || r.action == "" && (step.Action == Replace || step.Action == Delete)
	return byAction && (step.Name == anyResource || r.names(step))
}

func (r Rule) names(step Step) bool {
	return (r.name == "" || glob(r.name, step.Name) || glob(r.name, path.Base(step.Name))) &&
		(r.kind == "" || glob(r.kind, step.Type) || glob(r.kind, step.Resolved))
}

// Check returns an error that names each step that a rule forbids.
func (p Plan) Check(rules []Rule) error {
	var forbidden []string
	for _, step := range p.Steps {
		if slices.ContainsFunc(rules, func(r Rule) bool { return r.forbids(step) }) {
			forbidden = append(forbidden, fmt.Sprintf("%s %s (%s: %s)", step.verb(), step.Name, step.Type, step.Because))
		}
	}
	forbidsAnyDelete := slices.Contains(rules, Rule{action: Delete}) || slices.Contains(rules, Rule{})
	if forbidden == nil && p.Action == Delete && forbidsAnyDelete {
		forbidden = []string{"delete the stack"}
	}
	if forbidden == nil {
		return nil
	}
	return fmt.Errorf("prevent forbids these steps, so nothing was written: %s; narrow prevent to allow them", strings.Join(forbidden, "; "))
}
