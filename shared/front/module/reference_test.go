package module_test

import (
	"strings"
	"testing"

	"tenon/shared/base/option"
	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/front/salt"
)

// declared is a task that has only options.
type declared struct {
	engine.Task
	options option.Set
}

func (d declared) Options() option.Set { return d.options }

func taskWith(options ...option.Option) func() engine.Task {
	return func() engine.Task { return declared{options: options} }
}

func TestAReferenceFollowsFromTheDeclarations(t *testing.T) {
	name := option.Option{Name: "name", Into: new(string), Help: "Its name.", Required: true, Aliases: []string{"id"}}
	state := option.Option{Name: "state", Into: new(string), Help: "Its state.", Choices: []string{"present", "absent"}, Default: "present"}
	m := module.Module{
		Name: "thing", New: taskWith(name, state, new(engine.Guard).Option()),
		Returns: []module.Return{{Name: "id", Type: "str", When: "always", Help: "Its id."}},
		Salt: []salt.Function{{
			Name: "thing.show", Summary: "Show it.", Positional: []string{"name"},
			New: taskWith(name), Settings: salt.Keystone, Result: salt.Returning("id"),
		}},
	}
	page := m.Reference(module.Stacked)
	for _, want := range []string{
		"| `tenon.cloud.thing` | `thing.show` |",
		"| `name` | str | Its name. Required. Also called `id`. |",
		"| `state` | str | Its state. One of `present`, `absent`. Default: `present`. |",
		"| `prevent.action` | str |",
		"| `id` | str | always | Its id. |",
		"### `thing.show(name)`\n\nExecution function. Show it.\n\nDoes not take `prevent`.\n\n| Option | Type | Meaning |\n|---|---|---|\n| `profile` |",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("%q is not in:\n%s", want, page)
		}
	}
}
