package ocsecret

import (
	"tenon/shared/front/module"
	"tenon/shared/front/salt"
)

var saltFunctions = append(
	salt.WithPillar(salt.Pillar{}, salt.States("oc_secret", "a secret", newTask, salt.Kubernetes)),
	salt.Lister("oc_secret", "secrets", newTask, "module_results"),
	salt.Function{
		Name: "oc_secret.get", Summary: "Return one value of a secret. It fails if there is no such secret or key.",
		Positional: []string{"name", "key", "namespace"}, New: newValueTask, Settings: salt.Kubernetes, Result: salt.Returning(module.LookupKey),
	},
)
