package saharanodegrouptemplate

import "tenon/shared/front/salt"

var saltFunctions = salt.States("sahara_node_group_template", "a node group template", newTask, salt.Keystone)
