// Package saharaclustertemplate is the module sahara_cluster_template.
package saharaclustertemplate

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/openstack/sahara"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

func newTask() engine.Task { return taskFor(new(sahara.Connection)) }

// Module describes sahara_cluster_template.
var Module = module.Module{
	Name:    "sahara_cluster_template",
	Summary: "Manage a Sahara cluster template",
	Description: []string{
		"An omitted option leaves its field alone, and an empty one clears it. Run it after the tasks for its node group templates.",
		"Takes the place of puppet-sahara's `sahara_cluster_template`.",
	},
	Group:    "openstack",
	Returns:  []module.Return{{Name: "id", Type: "str", When: "always", Help: "The template's id, or null while there is none."}},
	Salt:     saltFunctions,
	Examples: examples,
	New:      newTask,
}
