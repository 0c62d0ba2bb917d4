package engine

import (
	"path"
	"slices"

	"tenon/shared/base/glob"
	"tenon/shared/base/option"
	"tenon/shared/base/value"
)

// Rule forbids some steps.
type Rule struct {
	action, name, kind string
	except             []string
}

// Options declares a rule's fields.
func (r *Rule) Options() option.Set {
	return option.Set{
		{
			Name: "action", Into: &r.action, Choices: []string{Replace.String(), Delete.String(), disrupt.String()},
			Help: "The step to refuse. Omitted, `replace` and `delete`.",
		},
		{Name: "name", Into: &r.name, Help: "A pattern for the resource's path, or for its own name. `*` matches `/` too."},
		{Name: "type", Into: &r.kind, Help: "A pattern for the resource's old or new type, as written or as a registry resolves it."},
		{Name: "except", Into: &r.except, Help: "The steps that this rule lets through, by their exact names in the plan."},
	}
}

// Expand reads a rule that is only an action.
func (*Rule) Expand(action string) (*value.Map, error) { return value.MapOf("action", action), nil }

func (r Rule) isGeneral() bool { return r.name == "" && r.kind == "" }

func (r Rule) actions() Actions {
	for _, action := range []Actions{Replace, Delete, disrupt} {
		if r.action == action.String() {
			return action
		}
	}
	return Replace | Delete
}

func (r Rule) selects(subject Subject) bool {
	ownName := path.Base(subject.Name)
	byName := r.name == "" || subject.Name != "" && (ownName == Any || glob.Match(r.name, subject.Name) || glob.Match(r.name, ownName))
	byType := r.kind == "" || slices.ContainsFunc(subject.Types, r.selectsType)
	return byName && byType
}

// selectsType ignores the folder of a type that is a file, because its path depends on which template refers to it.
func (r Rule) selectsType(kind string) bool {
	return kind == Any || glob.Match(r.kind, kind) || glob.Match("*/"+r.kind, kind) || path.Base(r.kind) == path.Base(kind)
}
