// Package heatstackinfo is the module heat_stack_info.
package heatstackinfo

import (
	"embed"

	"tenon/shared/front/module"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

// Module describes heat_stack_info.
var Module = module.Module{
	Name:    "heat_stack_info",
	Summary: "Describe OpenStack Heat stacks",
	Description: []string{
		"Lists the stacks that match every filter given, with their outputs. No match is an empty list.",
		"Takes the place of `openstack.cloud.stack_info` and of the functions of Salt's `heat` module that read.",
	},
	Group:    "openstack",
	Examples: examples,
	Returns: []module.Return{
		{
			Name: "stacks", Type: "list", When: "always",
			Help: "The stacks, each with the keys that `openstack.cloud.stack_info` returns and what `include` names. " +
				"One whose action is running has `hooks`: the `resource` and the `hook` at which it waits.",
			IsShown: true,
		},
		{Name: "outputs", Type: "dict", When: "always", Help: "If exactly one stack matches, its outputs by name; else empty."},
	},
	New:       newTask,
	Salt:      saltFunctions,
	Inventory: &inventory,
	Lookups:   []module.Lookup{outputLookup},
}
