// Package ocserviceaccountsecret is the module oc_serviceaccount_secret.
package ocserviceaccountsecret

import (
	"embed"

	"tenon/shared/engine"
	"tenon/shared/front/module"
	"tenon/shared/kubernetes/kubeapi"
)

//go:embed examples.yaml examples.sls
var examples embed.FS

func newTask() engine.Task { return &task{connection: new(kubeapi.Connection)} }

// Module describes oc_serviceaccount_secret.
var Module = module.Module{
	Name:    "oc_serviceaccount_secret",
	Summary: "Link a secret to a Kubernetes or OpenShift service account",
	Description: []string{
		"Adds a secret to those that a service account's pods may mount, or pull images with, or removes it. The " +
			"account's other secrets are left alone, and the secret need not exist yet.",
		"Takes the place of openshift-ansible's `oc_serviceaccount_secret`.",
	},
	Group: "kubernetes",
	Returns: []module.Return{
		{
			Name: "module_results", Type: "dict", When: "once the cluster has answered",
			Help: "`server`, `exists` (of the account), `returncode`, `cmd`, `results` (its `secrets`) and `image_pull_secrets`.",
		},
		{Name: "state", Type: "str", When: "always", Help: "The task's `state`."},
	},
	Salt:     saltFunctions,
	Examples: examples,
	New:      newTask,
}
