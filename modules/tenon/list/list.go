// Package list names the modules.
package list

import (
	heatstack "tenon/modules/heat_stack"
	heatstackinfo "tenon/modules/heat_stack_info"
	"tenon/shared/module"
)

// Modules is every module. After a change here, run make docs.
var Modules = []module.Module{
	heatstack.Module,
	heatstackinfo.Module,
}
