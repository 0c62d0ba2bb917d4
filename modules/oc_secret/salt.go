package ocsecret

import "tenon/shared/front/salt"

var saltFunctions = append(salt.States("oc_secret", "a secret", newTask, nil), salt.Lister("oc_secret", "secrets", newTask, "module_results"))
