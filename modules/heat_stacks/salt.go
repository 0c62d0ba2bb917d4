package heatstacks

import (
	"tenon/shared/base/option"
	"tenon/shared/front/salt"
)

var saltFunctions = salt.States("heat_stacks", "each of many stacks", newTask, salt.Keystone)

// SaltOptions takes the name that every state has.
func (*task) SaltOptions() option.Set {
	return option.Set{{Name: "name", Into: new(string), Help: "The state's name. It names no stack."}}
}
