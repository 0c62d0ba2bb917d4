package occonfigmap

import "tenon/shared/front/salt"

var saltFunctions = append(
	salt.WithPillar(salt.Pillar{}, salt.States("oc_configmap", "a config map", newTask, salt.Kubernetes)),
	salt.Lister("oc_configmap", "config maps", newTask, "module_results"),
)
