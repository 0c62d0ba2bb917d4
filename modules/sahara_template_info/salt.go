package saharatemplateinfo

import (
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/salt"
)

var saltFunctions = []salt.Function{{
	Name: "sahara_template_info.list", Summary: "Return the results above.", Positional: []string{"name"},
	New: newTask, Settings: salt.Keystone,
	Result: func(out engine.Outcome, _ *value.Map) (any, error) { return out.Returned, out.Err },
}}
