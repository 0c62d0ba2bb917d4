// Package heatstacks is the module heat_stacks.
package heatstacks

import (
	"embed"

	"tenon/shared/front/module"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

// Module describes heat_stacks.
var Module = module.Module{
	Name:    "heat_stacks",
	Summary: "Create, update or delete many OpenStack Heat stacks in their order",
	Description: []string{
		"Plans every stack, and writes only if every plan passes. It then deploys the stacks side by side, each after " +
			"those that its `parameters_from` and `depends_on` name, and deletes them in reverse.",
		"A failure stops the stacks that depend on it, and lets the others finish.",
	},
	Group:          "openstack",
	TakesForecasts: true,
	Examples:       examples,
	Returns: []module.Return{
		{
			Name: "stacks", Type: "dict", When: "unless the list itself is refused",
			Help: "By name, what `heat_stack` returns for each stack, with its own `changed`, `failed`, `skipped` and `msg`.",
		},
		{
			Name: "plan", Type: "dict", When: "once the stacks have been planned",
			Help: "The plan before any write: its `id` and `action`, all the `resources` with each one's `stack`, the `outputs` " +
				"that will or may change as `STACK.OUTPUT`, and each stack's own plan under `stacks`.",
		},
	},
	New:  newTask,
	Salt: saltFunctions,
}
