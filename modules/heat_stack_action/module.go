// Package heatstackaction is the module heat_stack_action.
package heatstackaction

import (
	"embed"

	"tenon/shared/front/module"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

// Module describes heat_stack_action.
var Module = module.Module{
	Name:    "heat_stack_action",
	Summary: "Suspend, resume, check or cancel an OpenStack Heat stack, replace its resources, or clear its hooks",
	Description: []string{
		"Acts on a stack without changing its template or parameters. `check` and `replace` write on every run, and the " +
			"others only if there is something to do.",
		"Takes the place of the `openstack stack` commands `suspend`, `resume`, `check`, `cancel`, `resource mark unhealthy` and `hook clear`.",
	},
	Group:          "openstack",
	TakesForecasts: true,
	Examples:       examples,
	Returns: []module.Return{
		{Name: "stack", Type: "dict", When: "once Heat has answered", Help: "The stack afterwards, as `heat_stack` returns it."},
		{Name: "outputs", Type: "dict", When: "once Heat has answered", Help: "Its outputs, by name.", IsShown: true},
		{Name: "plan", Type: "dict", When: "once the action is planned", Help: "Its `action` and `resources`, as `heat_stack` returns them."},
		{Name: "hooks", Type: "list", When: "for `clear_hook`", Help: "The `resource` and the `hook` at which the stack waits afterwards."},
	},
	New:  newTask,
	Salt: saltFunctions,
}
