// Package ocsecrets is the module oc_secrets.
package ocsecrets

import (
	"embed"

	"tenon/shared/front/module"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

// Module describes oc_secrets.
var Module = module.Module{
	Name:    "oc_secrets",
	Summary: "Manage many Kubernetes or OpenShift secrets in many namespaces",
	Description: []string{
		"Reads each namespace with one list, plans every secret, and writes those that differ side by side. One " +
			"secret's failure does not stop the others, but a refusal by `prevent` stops them all.",
		"With `prune`, it also deletes the secrets that it once wrote and that are no longer listed.",
	},
	Group:          "kubernetes",
	TakesForecasts: true,
	Examples:       examples,
	Returns: []module.Return{
		{
			Name: "secrets", Type: "dict", When: "unless the list itself is refused",
			Help: "By `NAMESPACE/NAME`, each secret's own `changed`, `failed`, `skipped`, `msg`, `state` and `data_keys`. The pruned ones are among them.",
		},
		{
			Name: "plan", Type: "dict", When: "once the secrets have been planned",
			Help: "The plan before any write: its `action`, and under `resources` a step for each secret that differs and each restart.",
		},
	},
	New:  newTask,
	Salt: saltFunctions,
}
