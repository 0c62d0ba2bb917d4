// Package ocsecret is the module oc_secret.
package ocsecret

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/kubernetes/secrettask"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

func newTask() engine.Task { return secrettask.New() }

// Module describes oc_secret.
var Module = module.Module{
	Name:    "oc_secret",
	Summary: "Manage a Kubernetes or OpenShift secret",
	Description: []string{
		"The secret ends with exactly the keys that the sources give, byte for byte. With no source, an existing " +
			"secret keeps its data. Only `state: list` returns values.",
		"Takes the place of openshift-ansible's `oc_secret`, and needs neither `oc` nor Python.",
	},
	Group:          "kubernetes",
	TakesForecasts: true,
	Returns: []module.Return{
		{
			Name: "module_results", Type: "dict", When: "once the cluster has answered",
			Help: "`server`, `exists`, `data_keys`, `decoded`, `returncode`, `cmd`, and `results`: a list of the one " +
				"secret, which has its `data` only with `state: list`, and is `{}` if there is none.",
		},
		{Name: "restarts", Type: "list", When: "if `restart` restarts any workload, or would", Help: "Those workloads, as `KIND/NAME`."},
		{Name: "state", Type: "str", When: "always", Help: "The task's `state`."},
	},
	Salt:     saltFunctions,
	Lookups:  []module.Lookup{secretLookup},
	Examples: examples,
	New:      newTask,
}
