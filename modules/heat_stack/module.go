// Package heatstack is the module heat_stack.
package heatstack

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/heat/stacktask"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

// Module describes heat_stack.
var Module = module.Module{
	Name:    "heat_stack",
	Summary: "Create, update or delete an OpenStack Heat stack",
	Description: []string{
		"Compares the template, files, environment and parameters that Heat has stored with those given, and " +
			"writes only when they differ. A stack that fails or is rolled back fails the task.",
		"Takes the place of `openstack.cloud.stack` and of Salt's `heat` state.",
	},
	Group:          "openstack",
	TakesForecasts: true,
	Examples:       examples,
	Returns: []module.Return{
		{
			Name: "stack", Type: "dict", When: "when the stack exists",
			Help: "The stack, with the keys that `openstack.cloud.stack` returns: `id`, `name`, `status`, " +
				"`status_reason`, `outputs`, `parameters`, `tags` and the rest.",
		},
		{
			Name: "outputs", Type: "dict", When: "with state present", IsShown: true,
			Help: "Each output's value by its name, never masked. In check mode it is the value after the write, or else the text " +
				"`(known after apply: tenon STACK.OUTPUT)`.",
		},
		{
			Name: "plan", Type: "dict", When: "once signed in",
			Help: "`action` (`none`, `create`, `update` or `delete`) and `resources`: for each one that is touched, its " +
				"`name`, `type`, `possible` (each action that the step may turn out to be), `action` (the worst of those: `add`, " +
				"`update`, `retain`, `replace` or `delete`), `certain`, `disrupts`, `because` and, if it may undo drift that the task found, `overwrites`. " +
				"`outputs` names the outputs that will or may change. `id` is the plan's fingerprint, and `basis` is what `expect_plan` compares.",
		},
		{
			Name: "drift", Type: "dict", When: "if the task looks for drift",
			Help: "What was found before any write. `as_declared` counts the resources that have not drifted, and `resources` " +
				"has each other's `name`, `type`, `status` (`modified`, `missing` or `unchecked`) and `differences`, each with " +
				"`property`, `declared`, `live` and `remedy`. `reason` says what was not checked.",
		},
	},
	New:    func() engine.Task { return stacktask.New() },
	Salt:   saltFunctions,
	Export: newExportTask,
	Lint:   &linter,
}
