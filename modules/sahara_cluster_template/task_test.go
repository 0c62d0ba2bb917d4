package saharaclustertemplate

import (
	"net/http"
	"testing"

	"tenon/shared/openstack/sahara/saharatest"
)

const (
	updated   = "Cluster template small was updated."
	unchanged = "Cluster template small is as described."

	patchSmall = "PATCH /cluster-templates/id-small "
	plugin     = `"plugin_name": "vanilla", "plugin_version": "2.7"`
	bigGroups  = `[{"name": "big", "count": 2, "node_group_template_id": "id-worker", "flavor_id": "id-big"}]`
)

// withSources returns a Sahara that has node group templates, but no cluster template.
func withSources(t *testing.T) *saharatest.Server {
	server := saharatest.New(t)
	server.Add(saharatest.NodeGroupTemplates, "{name: worker, flavor_id: id-small, node_configs: {HDFS: {a: 1}}}")
	server.Add(saharatest.NodeGroupTemplates, "{name: public, project_id: theirs}")
	server.Add(saharatest.NodeGroupTemplates, "{name: newer, plugin_version: '3.0'}")
	return server
}

// withSmall adds the cluster template small, whose one group renames worker and overrides its flavor.
func withSmall(t *testing.T) *saharatest.Server {
	server := withSources(t)
	server.Add(saharatest.ClusterTemplates, "{name: small, node_groups: "+bigGroups+"}")
	return server
}

func TestCreateTakesThePluginFromTheGroups(t *testing.T) {
	const args = "{name: small, node_groups: ['worker:3']}"
	server := withSources(t)
	result := server.Run(t.Context(), taskFor, args)
	result.Expect("Cluster template small was created.",
		`POST /cluster-templates {`+plugin+`, "node_groups": [{"name": "worker", "count": 3, "node_group_template_id": "id-worker"}], "name": "small"}`)
	result.ExpectDiff("node_groups: {}",
		"{name: small, plugin: vanilla, plugin_version: '2.7', node_groups: {worker: {node_group_template: worker, count: 3}}}")
	server.Run(t.Context(), taskFor, args).Expect(unchanged)
}

func TestAnUpdateNamesThePluginOnlyIfSaharaHasSettingsToValidate(t *testing.T) {
	server := withSmall(t)
	server.Run(t.Context(), taskFor, "{name: small, description: new}").Expect(updated, patchSmall+`{"description": "new"}`)
	server.Run(t.Context(), taskFor, "{name: small, cluster_configs: {HDFS: {a: 1}}}").
		Expect(updated, patchSmall+`{"cluster_configs": {"HDFS": {"a": 1}}, `+plugin+"}")
}

func TestAMissingNodeGroupTemplateIsOnlyAWarningInCheckMode(t *testing.T) {
	const args = "{name: small, node_groups: ['worker:1', 'later:1', 'public:1']}"
	server := withSources(t)
	server.Run(t.Context(), taskFor, args).Expect("the project has no node group template later, public; create it first")
	checked := server.Check(t.Context(), taskFor, args)
	checked.Expect("Cluster template small is set to be written.")
	checked.ExpectDiff("{}", "node_group_templates: [later, public]")
}

func TestInvalidTasksAreRefusedBeforeAnyWrite(t *testing.T) {
	server := withSmall(t)
	for args, message := range map[string]string{
		"{name: new}": "cluster template new needs plugin and plugin_version, or node groups to take them from",
		"{name: new, node_groups: ['worker:1', 'newer:1']}":     "node group template newer is for 3.0, but cluster template new is for 2.7, which cannot be changed",
		"{name: small, node_groups: ['newer:1']}":               "node group template newer is for 3.0, but cluster template small is for 2.7, which cannot be changed",
		"{name: new, plugin: spark, node_groups: ['worker:1']}": "node group template worker is for vanilla, but cluster template new is for spark, which cannot be changed",
		"{name: small, plugin: spark}": "cluster template small cannot be given another plugin or version, because its processes and settings " +
			"are those of vanilla 2.7, which Sahara would not check again; delete it, or use a new name",
		"{name: small, node_groups: [worker]}":                                    "option node_groups: item 1: expected NAME:COUNT or a mapping",
		"{name: small, node_groups: ['worker:1', 'worker:2']}":                    "node group worker: it is listed twice; give each group a name of its own",
		"{name: small, node_groups: [{name: worker, count: 1, flavor: unknown}]}": `node group worker: option flavor: there is no "unknown"`,
		"{name: small, node_groups: [{name: a_b, template: worker, count: 1}]}": `node group a_b: "a_b" is not a valid name in Sahara: ` +
			"start with a letter, and use only letters, digits, - and dots",
	} {
		server.Run(t.Context(), taskFor, args).Expect(message)
	}
}

func TestOnlyAClusterMadeFromTheTemplateBlocksAWrite(t *testing.T) {
	server := withSmall(t)
	server.Add(saharatest.Clusters, "{name: prod, cluster_template_id: id-small}")
	server.Run(t.Context(), taskFor, "{name: small, description: new}").
		Expect("cluster template small cannot be changed, because it is used by cluster prod; use a new name")
	server.Run(t.Context(), taskFor, "{name: small, state: absent}").
		Expect("cluster template small cannot be deleted, because it is used by cluster prod; delete or change that first")

	server.Edit(saharatest.Clusters, "prod", "cluster_template_id: id-other")
	server.Run(t.Context(), taskFor, "{name: small, state: absent}").Expect("Cluster template small was deleted.", "DELETE /cluster-templates/id-small")
}

func TestNodeGroupTemplatesAreReadOnlyForGroups(t *testing.T) {
	server := withSmall(t)
	server.Intercept = func(request string) int {
		if request == "GET /node-group-templates" {
			return http.StatusForbidden
		}
		return 0
	}
	server.Run(t.Context(), taskFor, "name: small").Expect(unchanged)
	server.Run(t.Context(), taskFor, "{name: small, node_groups: ['worker:1']}").Expect("listing node group templates: Forbidden (HTTP 403)")
}

func TestAnInterruptedUpdateIsFinished(t *testing.T) {
	const workerGroups = `[{"name": "worker", "count": 5, "node_group_template_id": "id-worker"}]`
	for options, request := range map[string]string{
		"":                          `{"description": "Ours.", "node_groups": ` + bigGroups + ", " + plugin + "}",
		"description: Ours.":        `{"description": "Ours.", "node_groups": ` + bigGroups + ", " + plugin + "}",
		"description: New.":         `{"description": "New.", "node_groups": ` + bigGroups + ", " + plugin + "}",
		"node_groups: ['worker:5']": `{"node_groups": ` + workerGroups + `, "description": "Ours.", ` + plugin + "}",
	} {
		server := withSmall(t)
		server.Edit(saharatest.ClusterTemplates, "small", `description: 'Ours. tenon.cloud/node-groups: {"format": 1, "node_groups": `+bigGroups+"}'")
		server.Edit(saharatest.NodeGroupTemplates, "worker", "image_id: new")
		result := server.Run(t.Context(), taskFor, "{name: small, "+options+"}")
		result.Expect(updated, patchSmall+request)
		if options == "description: Ours." {
			result.ExpectDiff("{}", "restored: [cluster template small]")
		}
	}
}
