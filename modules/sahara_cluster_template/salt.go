package saharaclustertemplate

import "tenon/shared/front/salt"

var saltFunctions = salt.States("sahara_cluster_template", "a cluster template", newTask, salt.Keystone)
