// Package heatstructureddeployment is the module heat_structured_deployment.
package heatstructureddeployment

import (
	"embed"

	"tenon/shared/front/module"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

// Module describes heat_structured_deployment.
var Module = module.Module{
	Name:    "heat_structured_deployment",
	Summary: "Deploy a structured config to servers through Heat",
	Description: []string{
		"Hands a config, with its inputs filled in, to the agent on each server, and waits for their answers. Check " +
			"mode and the diff show the config that each server would get.",
		"Takes the place of `OS::Heat::StructuredDeployment` and its group. The deployment is kept as a stack of its name.",
	},
	Group: "openstack",
	Returns: []module.Return{
		{
			Name: "servers", Type: "dict", When: "always",
			Help: "By label, each deployed server's `server`, `status`, `deploy_status_code`, `deploy_stdout`, " +
				"`deploy_stderr` and `outputs`.",
		},
	},
	Salt:     saltFunctions,
	Examples: examples,
	New:      newTask,
}
