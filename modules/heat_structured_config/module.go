// Package heatstructuredconfig is the module heat_structured_config.
package heatstructuredconfig

import (
	"embed"

	"tenon/shared/front/module"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

// Module describes heat_structured_config.
var Module = module.Module{
	Name:    "heat_structured_config",
	Summary: "Keep a structured software config in Heat, under a name",
	Description: []string{
		"Heat's configs are immutable, and their names are not unique. So equal content is no change, and new content " +
			"makes a new config and removes the one that it supersedes. Configs that Tenon did not make are left alone.",
		"Takes the place of an `OS::Heat::StructuredConfig` in a template.",
	},
	Group: "openstack",
	Returns: []module.Return{
		{Name: "id", Type: "str", When: "always", Help: "The config's id, or null while there is none with this content."},
	},
	Salt:     saltFunctions,
	Examples: examples,
	New:      newTask,
}
