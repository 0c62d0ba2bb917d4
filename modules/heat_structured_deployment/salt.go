package heatstructureddeployment

import "tenon/shared/front/salt"

var saltFunctions = salt.States("heat_structured_deployment", "a deployment", newTask, salt.Keystone)
