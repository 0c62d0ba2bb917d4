package heatstructuredconfig

import "tenon/shared/front/salt"

var saltFunctions = salt.States("heat_structured_config", "a config", newTask, salt.Keystone)
