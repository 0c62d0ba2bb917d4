package saharatemplateinfo

import (
	"net/http"
	"testing"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/sahara/saharatest"
)

func withTemplates(t *testing.T) *saharatest.Server {
	server := saharatest.New(t)
	server.Add(saharatest.NodeGroupTemplates, `{name: worker, flavor_id: id-small, security_groups: [id-web, id-db], image_id: a,
		description: '', volumes_per_node: 0, shares: [], use_autoconfig: true, node_configs: {Hive: {password: visible}}}`)
	server.Add(saharatest.NodeGroupTemplates, "{name: public, project_id: theirs}")
	server.Add(saharatest.ClusterTemplates, `{name: small, neutron_management_network: id-private, node_groups: [
		{name: big, count: 2, node_group_template_id: id-worker, flavor_id: id-big, image_id: null},
		{name: borrowed, count: 1, node_group_template_id: id-public},
		{name: standalone, count: 1, flavor_id: id-small, node_processes: [datanode]}]}`)
	return server
}

func TestANodeGroupTemplateKeepsFalseAndSecretsButNoOtherEmptyValue(t *testing.T) {
	valuetest.Equal(t, withTemplates(t).Run(t.Context(), taskFor, "{}").Returned.Get("node_group_templates"), `[{
		name: worker, plugin: vanilla, plugin_version: '2.7', flavor: small, security_groups: [db, web], image_id: a,
		node_configs: {Hive: {password: visible}}, auto_config: true,
		is_public: false, is_protected: false, auto_security_group: false, is_proxy_gateway: false, volume_local_to_instance: false,
		boot_from_volume: false, boot_volume_local_to_instance: false}]`)
}

func TestAClusterTemplatesGroupsHaveOnlyTheirOverrides(t *testing.T) {
	valuetest.Equal(t, withTemplates(t).Run(t.Context(), taskFor, "name: small").Returned.Get("cluster_templates"), `[{
		name: small, plugin: vanilla, plugin_version: '2.7', is_public: false, is_protected: false, auto_config: false,
		neutron_management_network: private, node_groups: [
			{name: big, count: 2, node_group_template: worker, flavor: big, image_id: ''},
			{name: borrowed, count: 1, node_group_template: id-public},
			{name: standalone, count: 1, flavor: small, node_processes: [datanode]}]}]`)
}

func TestOnlyTheProjectsOwnTemplatesOfTheExactNameAreListed(t *testing.T) {
	const none = "{node_group_templates: {}, cluster_templates: {}}"
	server := withTemplates(t)
	for _, c := range []struct{ args, count, ids string }{
		{"{}", "2", "{node_group_templates: {worker: id-worker}, cluster_templates: {small: id-small}}"},
		{"name: worker", "1", "{node_group_templates: {worker: id-worker}, cluster_templates: {}}"},
		{"name: work", "0", none},
		{"name: public", "0", none},
	} {
		result := server.Run(t.Context(), taskFor, c.args)
		result.Expect("Templates found: " + c.count + ".")
		valuetest.Equal(t, result.Returned.Get("ids"), c.ids)
	}
}

func TestAFailedListFailsTheTask(t *testing.T) {
	for failing, kind := range map[string]string{"GET /node-group-templates": "node group", "GET /cluster-templates": "cluster"} {
		server := withTemplates(t)
		server.Intercept = func(request string) int {
			if request == failing {
				return http.StatusForbidden
			}
			return 0
		}
		server.Run(t.Context(), taskFor, "{}").Expect("listing " + kind + " templates: Forbidden (HTTP 403)")
	}
}
