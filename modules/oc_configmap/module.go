// Package occonfigmap is the module oc_configmap.
package occonfigmap

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/kubernetes/dataobject"
	"tenon/shared/kubernetes/kubeapi"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

func newTask() engine.Task { return &task{spec: dataobject.Spec{Connection: new(kubeapi.Connection)}} }

// Module describes oc_configmap.
var Module = module.Module{
	Name:    "oc_configmap",
	Summary: "Manage a Kubernetes or OpenShift config map",
	Description: []string{
		"The config map ends with exactly the keys given. With no source, an existing one keeps its data. What is " +
			"not UTF-8 goes in `binaryData`.",
		"Takes the place of openshift-ansible's `oc_configmap`.",
	},
	Group:          "kubernetes",
	TakesForecasts: true,
	Returns: []module.Return{
		{
			Name: "module_results", Type: "dict", When: "once the cluster has answered",
			Help: "`server`, `exists`, `data_keys`, `returncode`, `cmd`, and `results`: a list of the one config map.",
		},
		{Name: "restarts", Type: "list", When: "if `restart` restarts any workload, or would", Help: "Those workloads, as `KIND/NAME`."},
		{Name: "state", Type: "str", When: "always", Help: "The task's `state`."},
	},
	Salt:     saltFunctions,
	Examples: examples,
	New:      newTask,
}
