package ocserviceaccountsecret

import (
	"tenon/shared/base/option"
	"tenon/shared/front/salt"
)

var saltFunctions = append(
	salt.States("oc_serviceaccount_secret", "the link", newTask, salt.Kubernetes),
	salt.Lister("oc_serviceaccount_secret", "the links of the account that `name` or `service_account` names", newTask, "module_results"),
)

// SaltOptions accepts name, which Salt passes to every state.
func (t *task) SaltOptions() option.Set {
	return option.Set{{Name: "name", Into: &t.saltName, Help: "Stands in for `secret` in a state, and for `service_account` in `list`."}}
}
