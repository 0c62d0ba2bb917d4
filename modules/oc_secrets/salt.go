package ocsecrets

import (
	"tenon/shared/base/option"
	"tenon/shared/front/salt"
)

var saltFunctions = salt.WithPillar(salt.Pillar{Within: "secrets"}, salt.States("oc_secrets", "each of many secrets", newTask, salt.Kubernetes))

// SaltOptions accepts name, which Salt passes to every state.
func (*task) SaltOptions() option.Set {
	return option.Set{{Name: "name", Into: new(string), Help: "The state's name. It names no secret."}}
}
