package occonfigmap

import "tenon/shared/front/salt"

var saltFunctions = append(salt.States("oc_configmap", "a config map", newTask, nil), salt.Lister("oc_configmap", "config maps", newTask, "module_results"))
