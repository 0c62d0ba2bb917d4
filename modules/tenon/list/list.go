// Package list names the modules.
package list

import (
	heatstack "tenon/modules/heat_stack"
	heatstackaction "tenon/modules/heat_stack_action"
	heatstackinfo "tenon/modules/heat_stack_info"
	heatstacks "tenon/modules/heat_stacks"
	heatstructuredconfig "tenon/modules/heat_structured_config"
	heatstructureddeployment "tenon/modules/heat_structured_deployment"
	occonfigmap "tenon/modules/oc_configmap"
	ocsecret "tenon/modules/oc_secret"
	ocsecrets "tenon/modules/oc_secrets"
	ocserviceaccountsecret "tenon/modules/oc_serviceaccount_secret"
	saharaclustertemplate "tenon/modules/sahara_cluster_template"
	saharanodegrouptemplate "tenon/modules/sahara_node_group_template"
	saharatemplateinfo "tenon/modules/sahara_template_info"
	"tenon/shared/front/module"
)

// Modules is every module. After a change here, run make docs.
var Modules = []module.Module{
	heatstack.Module,
	heatstacks.Module,
	heatstackaction.Module,
	heatstackinfo.Module,
	heatstructuredconfig.Module,
	heatstructureddeployment.Module,
	saharanodegrouptemplate.Module,
	saharaclustertemplate.Module,
	saharatemplateinfo.Module,
	ocsecret.Module,
	ocsecrets.Module,
	occonfigmap.Module,
	ocserviceaccountsecret.Module,
}
