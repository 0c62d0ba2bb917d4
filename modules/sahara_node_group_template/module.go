// Package saharanodegrouptemplate is the module sahara_node_group_template.
package saharanodegrouptemplate

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/sahara"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

func newTask() engine.Task { return taskFor(new(sahara.Connection)) }

// Module describes sahara_node_group_template.
var Module = module.Module{
	Name:    "sahara_node_group_template",
	Summary: "Manage a Sahara node group template",
	Description: []string{
		"An omitted option leaves its field alone, and an empty one clears it. A new template needs `plugin`, " +
			"`plugin_version`, `flavor` and `node_processes`. Cluster templates that use it keep their overrides.",
		"Takes the place of puppet-sahara's `sahara_node_group_template`.",
	},
	Group:    "openstack",
	Returns:  []module.Return{{Name: "id", Type: "str", When: "always", Help: "The template's id, or null while there is none."}},
	Salt:     saltFunctions,
	Examples: examples,
	New:      newTask,
}
