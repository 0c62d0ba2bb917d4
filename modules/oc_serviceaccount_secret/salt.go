package ocserviceaccountsecret

import "tenon/shared/front/salt"

var saltFunctions = append(
	salt.States("oc_serviceaccount_secret", "the link", newTask, nil),
	salt.Lister("oc_serviceaccount_secret", "the links of the account that `name` or `service_account` names", newTask, "module_results"),
)
