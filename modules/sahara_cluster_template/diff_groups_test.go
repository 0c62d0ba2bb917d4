package saharaclustertemplate

import (
	"testing"

	"tenon/shared/openstack/sahara/saharatest"
)

func TestGroups(t *testing.T) {
	const big = "big: {node_group_template: worker, count: 2}"
	for name, c := range map[string]struct{ desired, request, before, after string }{
		"count": {
			"[{name: big, template: worker, count: 3, flavor: big}]",
			`[{"name": "big", "count": 3, "node_group_template_id": "id-worker", "flavor_id": "id-big"}]`,
			big, "big: {node_group_template: worker, count: 3}",
		},
		"changed override": {
			"[{name: big, template: worker, count: 2, flavor: huge}]",
			`[{"name": "big", "count": 2, "node_group_template_id": "id-worker", "flavor_id": "id-huge"}]`,
			"big: {node_group_template: worker, count: 2, flavor: big}", "big: {node_group_template: worker, count: 2, flavor: huge}",
		},
		"dropped override": {
			"[{name: big, template: worker, count: 2}]",
			`[{"name": "big", "count": 2, "node_group_template_id": "id-worker"}]`,
			"big: {node_group_template: worker, count: 2, flavor: big}", "big: {node_group_template: worker, count: 2, flavor: small}",
		},
		"settings over the template's": {
			"[{name: worker, count: 1, node_configs: {HDFS: {b: 2}}}]",
			`[{"name": "worker", "count": 1, "node_group_template_id": "id-worker", "node_configs": {"HDFS": {"b": 2}}}]`,
			big, "worker: {node_group_template: worker, count: 1, node_configs: {HDFS: {a: 1, b: 2}}}",
		},
		"another project's template": {
			"['id-public:1']",
			`[{"name": "public", "count": 1, "node_group_template_id": "id-public"}]`,
			big, "public: {node_group_template: id-public, count: 1}",
		},
		"no template": {
			"[{name: worker, count: 1, flavor: big, node_processes: [datanode]}]",
			`[{"name": "worker", "count": 1, "flavor_id": "id-big", "node_processes": ["datanode"]}]`,
			big, "worker: {node_group_template: null, count: 1, flavor: big, node_processes: [datanode]}",
		},
		"none": {"[]", "[]", big, ""},
	} {
		t.Run(name, func(t *testing.T) {
			server, args := withSmall(t), "{name: small, node_groups: "+c.desired+"}"
			result := server.Run(t.Context(), taskFor, args)
			result.Expect(updated, patchSmall+`{"node_groups": `+c.request+", "+plugin+"}")
			result.ExpectDiff("node_groups: {"+c.before+"}", "node_groups: {"+c.after+"}")
			server.Run(t.Context(), taskFor, args).Expect(unchanged)
		})
	}
}

func TestTheOrderOfGroupsIsNoChange(t *testing.T) {
	server := withSources(t)
	server.Run(t.Context(), taskFor, "{name: small, node_groups: ['worker:1', 'id-public:2']}")
	server.Run(t.Context(), taskFor, "{name: small, node_groups: ['id-public:2', 'worker:1']}").Expect(unchanged)
}

func TestASecondGroupOfTheSameNameIsRemoved(t *testing.T) {
	const group = `{"name": "worker", "count": 1, "node_group_template_id": "id-worker"}`
	server := withSources(t)
	server.Add(saharatest.ClusterTemplates, "{name: small, node_groups: ["+group+", "+group+"]}")
	server.Run(t.Context(), taskFor, "{name: small, node_groups: ['worker:1']}").Expect(updated, patchSmall+`{"node_groups": [`+group+"], "+plugin+"}")
}
