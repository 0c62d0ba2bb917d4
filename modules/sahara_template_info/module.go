// Package saharatemplateinfo is the module sahara_template_info.
package saharatemplateinfo

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/sahara"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

func newTask() engine.Task { return taskFor(new(sahara.Connection)) }

// Module describes sahara_template_info.
var Module = module.Module{
	Name:    "sahara_template_info",
	Summary: "Describe a project's Sahara templates",
	Description: []string{
		"Lists the project's own templates of both kinds, each as the options of a task that would make it. Flavors, " +
			"networks and security groups are given by name, or by id where the name is shared.",
	},
	Group: "openstack",
	Returns: []module.Return{
		{Name: "node_group_templates", Type: "list", When: "always", Help: "Options for `sahara_node_group_template`.", IsShown: true},
		{Name: "cluster_templates", Type: "list", When: "always", Help: "Options for `sahara_cluster_template`.", IsShown: true},
		{Name: "ids", Type: "dict", When: "always", Help: "Under each of those two keys, the templates' ids by name."},
	},
	Salt:     saltFunctions,
	Examples: examples,
	New:      newTask,
}
