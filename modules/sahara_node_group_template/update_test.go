package saharanodegrouptemplate

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tenon/shared/base/value"
	"tenon/shared/openstack/sahara/saharatest"
)

const (
	resize  = "{name: worker, flavor: medium}"
	updated = "Node group template worker was updated. The change also reaches cluster template small."

	patchSmall = "PATCH /cluster-templates/id-small"
	bigGroups  = `[{"name": "big", "count": 2, "node_group_template_id": "id-worker", "flavor_id": "id-big"}]`

	resizeRequest  = patchWorker + ` {"flavor_id": "id-medium"}`
	restoreRequest = patchSmall + ` {"node_groups": ` + bigGroups + `, "description": "Ours."}`
)

var noteRequest = patchSmall + " " + string(value.JSON(value.MapOf(
	"description", "Ours.\n\n"+`tenon.cloud/node-groups: {"format": 1, "node_groups": `+bigGroups+"}")))

// withDependent returns a Sahara in which the cluster template small renames worker and overrides its flavor.
func withDependent(t *testing.T) *saharatest.Server {
	server := withWorker(t)
	server.Add(saharatest.ClusterTemplates, "{name: small, description: Ours., node_groups: "+bigGroups+"}")
	return server
}

func TestUpdateWritesANoteThenTheTemplateThenTheGroups(t *testing.T) {
	withDependent(t).Run(t.Context(), taskFor, resize).Expect(updated, noteRequest, resizeRequest, restoreRequest)
}

func TestOnlyAGroupWithANameOrOverridesOfItsOwnNeedsANote(t *testing.T) {
	for group, writes := range map[string]int{
		workerGroup: 1,
		"{name: renamed, count: 1, node_group_template_id: id-worker}":             3,
		"{name: worker, count: 1, node_group_template_id: id-worker, image_id: a}": 3,
	} {
		server := withWorker(t)
		server.Add(saharatest.ClusterTemplates, "{name: small, node_groups: ["+group+", {name: standalone, count: 1, flavor_id: id-big}]}")
		if result := server.Run(t.Context(), taskFor, resize); result.Message != updated || len(result.Writes) != writes {
			t.Errorf("%s: %s %q", group, result.Message, result.Writes)
		}
	}
}

func TestDependentsThatForbidAnUpdate(t *testing.T) {
	const (
		inUse     = "it is used by cluster other; use a new name"
		rewritten = "Sahara would rewrite cluster template other, which is protected or another project's"
	)
	for _, c := range []struct{ collection, fields, reason string }{
		{saharatest.Clusters, "node_groups: " + bigGroups, inUse},
		{saharatest.Clusters, "cluster_template_id: id-small", inUse},
		{saharatest.ClusterTemplates, "is_protected: true, node_groups: " + bigGroups, rewritten},
		{saharatest.ClusterTemplates, "project_id: theirs, node_groups: " + bigGroups, rewritten},
	} {
		server := withDependent(t)
		server.Add(c.collection, "{name: other, "+c.fields+"}")
		server.Run(t.Context(), taskFor, resize).Expect("node group template worker cannot be changed, because " + c.reason)
	}
}

func TestTheTemplateIsNotUpdatedWithoutTheNote(t *testing.T) {
	server := withDependent(t)
	server.Intercept = failAt(patchSmall, 1, http.StatusForbidden)
	server.Run(t.Context(), taskFor, resize).Expect("updating cluster template small: Forbidden (HTTP 403)")
}

func TestARefusedUpdateRemovesTheNote(t *testing.T) {
	server := withDependent(t)
	server.Intercept = failAt(patchWorker, 1, http.StatusBadRequest)
	server.Run(t.Context(), taskFor, resize).Expect("updating node group template worker: Bad Request (HTTP 400)", noteRequest, restoreRequest)
}

func TestAnUnconfirmedUpdateKeepsTheNote(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := withDependent(t)
		server.Edit(saharatest.NodeGroupTemplates, "worker", "is_public: true")
		server.Edit(saharatest.ClusterTemplates, "small", "node_groups: "+bigGroups) // The first edit reset them.
		server.Intercept = failAt(patchWorker, 1, http.StatusInternalServerError)
		result := server.Run(t.Context(), taskFor, resize)
		if !strings.HasSuffix(result.Message, "; Sahara gives this error when another project's cluster template uses this public one") {
			t.Errorf("got %s", result.Message)
		}
		if description := server.Get(saharatest.ClusterTemplates, "small").Text("description"); strings.Count(description, "tenon.cloud") != 1 {
			t.Errorf("got %q", description)
		}
	})
}

// interrupted returns a Sahara in which an update has reset the groups of small and left its note.
func interrupted(t *testing.T) *saharatest.Server {
	server := withDependent(t)
	server.Intercept = failAt(patchSmall, 2, http.StatusForbidden)
	server.Run(t.Context(), taskFor, resize).Expect("updating cluster template small: Forbidden (HTTP 403); "+
		"its description keeps its node groups, from which the next run restores them", noteRequest, resizeRequest)
	server.Intercept = nil
	return server
}

func TestTheNextRunFinishesAnInterruptedUpdate(t *testing.T) {
	server := interrupted(t)
	result := server.Run(t.Context(), taskFor, resize)
	result.Expect("Node group template worker was updated. An interrupted update had yet to restore the groups of cluster template small.", restoreRequest)
	result.ExpectDiff("{}", "restored: [cluster template small]")
	server.Run(t.Context(), taskFor, resize).Expect("Node group template worker is as described.")
}

func TestAnotherUpdateCarriesTheNotedGroupsOver(t *testing.T) {
	interrupted(t).Run(t.Context(), taskFor, "{name: worker, image_id: a}").Expect(updated, noteRequest, patchWorker+` {"image_id": "a"}`, restoreRequest)
}

func TestAnotherProjectsNoteIsLeftAlone(t *testing.T) {
	server := interrupted(t)
	server.Edit(saharatest.ClusterTemplates, "small", "project_id: theirs")
	server.Run(t.Context(), taskFor, resize).Expect("Node group template worker is as described.")
}

func TestAConcurrentUpdateMakesTheTaskObserveAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := withDependent(t)
		server.Intercept = func(request string) int {
			if request == "GET /clusters" {
				server.Intercept = nil
				server.Edit(saharatest.NodeGroupTemplates, "worker", "flavor_id: id-medium")
				server.Edit(saharatest.ClusterTemplates, "small", "node_groups: "+bigGroups)
			}
			return 0
		}
		server.Run(t.Context(), taskFor, resize).Expect("Node group template worker is as described.")
	})
}

func TestGroupsAreRestoredAfterASignal(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server := withDependent(t)
	server.Intercept = func(request string) int {
		if request == patchWorker {
			cancel()
		}
		return 0
	}
	// The signal leaves the update unconfirmed, so the note stays.
	server.Run(ctx, taskFor, resize).Expect("updating node group template worker: http://sahara.invalid: context canceled; "+
		"the service may have acted all the same",
		noteRequest, resizeRequest, patchSmall+` {"node_groups": `+bigGroups+"}")
}

func TestRestoringGivesUpAfterAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := withDependent(t)
		busy := failAt(patchSmall, 2, http.StatusTooManyRequests)
		server.Intercept = func(request string) int {
			status := busy(request)
			if status != 0 {
				time.Sleep(25 * time.Second)
			}
			return status
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		start := time.Now()
		// The third attempt passes the limit, so a fourth must not follow.
		if result := server.Run(ctx, taskFor, resize); result.Err == nil || time.Since(start).Round(time.Second) != 75*time.Second {
			t.Errorf("after %s: %s", time.Since(start), result.Message)
		}
	})
}
