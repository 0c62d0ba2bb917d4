package heatstackaction

import (
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/salt"
)

var saltFunctions = []salt.Function{
	{Name: "heat_stack_action.run", Summary: "Take an action on a stack.", Positional: []string{"name"}, New: newTask, Settings: salt.Keystone},
	{
		Name: "heat.stack_action", Summary: "Take an action on a stack, and return what the state would.",
		Positional: []string{"name", "action", "resources"}, New: newTask, Settings: salt.Keystone,
		Result: func(out engine.Outcome, args *value.Map) (any, error) {
			return salt.StateReturn(args.Get("name"), out), out.Err
		},
	},
}
