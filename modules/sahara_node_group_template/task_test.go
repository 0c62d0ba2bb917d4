package saharanodegrouptemplate

import (
	"net/http"
	"slices"
	"testing"

	"tenon/shared/base/value/valuetest"
	"tenon/shared/openstack/sahara/saharatest"
)

const (
	required    = "name: worker, plugin: vanilla, plugin_version: '2.7', flavor: small, node_processes: [datanode]"
	workerGroup = "{name: worker, count: 1, node_group_template_id: id-worker}"
	patchWorker = "PATCH /node-group-templates/id-worker"
)

// withWorker returns a Sahara that has the node group template worker.
func withWorker(t *testing.T) *saharatest.Server {
	server := saharatest.New(t)
	server.Add(saharatest.NodeGroupTemplates, "{name: worker, flavor_id: id-small, node_processes: [datanode]}")
	return server
}

func TestCreate(t *testing.T) {
	server := saharatest.New(t)
	server.Add(saharatest.NodeGroupTemplates, "name: worker-2")
	checked := server.Check(t.Context(), taskFor, "{"+required+"}")
	checked.Expect("Node group template worker is set to be created.")
	valuetest.Equal(t, checked.Returned, "id: null")

	created := server.Run(t.Context(), taskFor, "{"+required+"}")
	created.Expect("Node group template worker was created.", `POST /node-group-templates {"plugin_name": "vanilla", "plugin_version": "2.7", `+
		`"flavor_id": "id-small", "node_processes": ["datanode"], "auto_security_group": true, "name": "worker"}`)
	created.ExpectDiff("{}", "{"+required+", auto_security_group: true}")
	valuetest.Equal(t, created.Returned, "id: id-worker")

	again := server.Run(t.Context(), taskFor, "{"+required+"}")
	again.Expect("Node group template worker is as described.")
	valuetest.Equal(t, again.Returned, "id: id-worker")
}

func TestCreateSendsFalseOnlyWhereSaharaDefaultsToTrue(t *testing.T) {
	result := saharatest.New(t).Run(t.Context(), taskFor, "{"+required+", auto_config: false, auto_security_group: false}")
	result.Expect("Node group template worker was created.", `POST /node-group-templates {"plugin_name": "vanilla", "plugin_version": "2.7", `+
		`"flavor_id": "id-small", "node_processes": ["datanode"], "use_autoconfig": false, "name": "worker"}`)
	result.ExpectDiff("{}", "{"+required+", auto_config: false}")
}

func TestUpdateSendsOnlyWhatDiffers(t *testing.T) {
	result := withWorker(t).Run(t.Context(), taskFor, "{"+required+", description: new}")
	result.Expect("Node group template worker was updated.", patchWorker+` {"description": "new"}`)
	result.ExpectDiff("description: ''", "description: new")
}

func TestCheckModeFindsAnUnknownProcess(t *testing.T) {
	for _, server := range []*saharatest.Server{saharatest.New(t), withWorker(t)} {
		var requests []string
		server.Intercept = func(request string) int { requests = append(requests, request); return 0 }
		server.Check(t.Context(), taskFor, "{name: worker, plugin: vanilla, plugin_version: '2.7', flavor: small, node_processes: [datanod]}").
			Expect(`unknown node process "datanod"; did you mean "datanode"?`)
		if !slices.Contains(requests, "GET /plugins/vanilla/2.7") {
			t.Errorf("got %q", requests)
		}
	}
}

func TestInvalidTasksAreRefusedBeforeAnyWrite(t *testing.T) {
	server := withWorker(t)
	server.Add(saharatest.NodeGroupTemplates, "{name: locked, is_protected: true}")
	server.Add(saharatest.NodeGroupTemplates, "{name: public, project_id: theirs}")
	const replugged = "node group template worker cannot be given another plugin or version, because its processes and settings " +
		"are those of vanilla 2.7, which Sahara would not check again; delete it, or use a new name"
	for args, message := range map[string]string{
		"{name: a_b}":                         `"a_b" is not a valid name in Sahara: start with a letter, and use only letters, digits, - and dots`,
		"{name: new, plugin: vanilla}":        "node group template new cannot be without plugin_version, flavor, node_processes; give a value for it",
		"{name: worker, node_processes: []}":  "node group template worker cannot be without node_processes; give a value for it",
		"{name: worker, flavor: unknown}":     `option flavor: there is no "unknown"`,
		"{name: worker, plugin: spark}":       replugged,
		"{name: worker, plugin_version: '3'}": replugged,
		"{name: locked, flavor: big}":         "node group template locked cannot be changed, because it is protected; add is_protected: false to the task",
		"{name: locked, state: absent}":       "node group template locked cannot be deleted, because it is protected; add is_protected: false to the task",
		"{name: public}": "node group template public cannot be created, because another project has a public template of that name, " +
			"and Sahara refuses a second one; use another name",
	} {
		server.Run(t.Context(), taskFor, args).Expect(message)
	}
}

func TestDeleteUnprotectsFirstAndWarnsOfOtherProjects(t *testing.T) {
	server := withWorker(t)
	server.Edit(saharatest.NodeGroupTemplates, "worker", "{is_protected: true, is_public: true}")
	result := server.Run(t.Context(), taskFor, "{name: worker, state: absent, is_protected: false}")
	result.Expect("Node group template worker was deleted.", patchWorker+` {"is_protected": false}`, "DELETE /node-group-templates/id-worker")
	result.ExpectDiff("name: worker", "{}")
	valuetest.Equal(t, result.Warnings, "['The template is public, and Tenon cannot see whether other projects use it.']")
}

func TestDeleteLeavesAnotherProjectsTemplateAlone(t *testing.T) {
	server := saharatest.New(t)
	server.Add(saharatest.NodeGroupTemplates, "{name: worker, project_id: theirs}")
	server.Run(t.Context(), taskFor, "{name: worker, state: absent}").Expect("Node group template worker is absent.")
}

func TestDeleteNamesWhatUsesTheTemplate(t *testing.T) {
	server := withWorker(t)
	server.Add(saharatest.ClusterTemplates, "{name: small, node_groups: ["+workerGroup+"]}")
	server.Add(saharatest.ClusterTemplates, "name: unrelated")
	server.Add(saharatest.Clusters, "{name: prod, node_groups: ["+workerGroup+"]}")
	server.Add(saharatest.Clusters, "name: unrelated")
	server.Run(t.Context(), taskFor, "{name: worker, state: absent}").Expect(
		"node group template worker cannot be deleted, because it is used by cluster template small, cluster prod; delete or change that first")
}

func TestNothingIsWrittenAfterAFailedRead(t *testing.T) {
	for _, args := range []string{"{name: worker, flavor: big}", "{name: worker, state: absent}"} {
		for _, failing := range []string{"GET /node-group-templates?name=worker", "GET /cluster-templates", "GET /clusters"} {
			server := withWorker(t)
			server.Intercept = failAt(failing, 1, http.StatusForbidden)
			if result := server.Run(t.Context(), taskFor, args); result.Err == nil || result.Writes != nil {
				t.Errorf("%s, when %s fails: %s %q", args, failing, result.Message, result.Writes)
			}
		}
	}
}

// failAt replies with a status to a request, from its nth time on.
func failAt(request string, nth, status int) func(string) int {
	seen := 0
	return func(got string) int {
		if got != request {
			return 0
		}
		if seen++; seen < nth {
			return 0
		}
		return status
	}
}
