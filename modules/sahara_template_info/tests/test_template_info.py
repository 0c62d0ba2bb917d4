"""What sahara_template_info returns can be pasted back as tasks."""

import pytest

GROUPS, CLUSTERS = "node-group-templates", "cluster-templates"
HEAP = {"HDFS": {"DataNode Heap Size": 512}}


@pytest.mark.parametrize("api", ["v1.1", "v2"])
def test_applied_again_it_changes_nothing_and_it_can_rebuild_them(api, cli, sahara, sandbox):
    if api == "v2":
        sandbox.use_clouds(lab=sahara.v2_cloud())
    name, public = sahara.new_name(), sahara.network_id("public")
    source = sahara.create(
        GROUPS,
        name=name,
        floating_ip_pool=public,
        security_groups=[sahara.security_group_id("web"), "db"],
        node_configs={"HDFS": {"NameNode Heap Size": 256}},
    )
    used = {"count": 1, "node_group_template_id": source["id"]}
    overrides = {"flavor_id": "2", "floating_ip_pool": None, "node_configs": HEAP}
    inline = {"name": "own", "count": 0, "flavor_id": "3", "node_processes": ["namenode"]}
    groups = [used | {"name": "plain"}, used | {"name": "big"} | overrides, inline]
    sahara.create(CLUSTERS, name=name, node_groups=groups, neutron_management_network=public)

    def read():
        found = cli.run("sahara_template_info", {"cloud": "lab", "name": name}).raw
        [node], [cluster] = found["node_group_templates"], found["cluster_templates"]
        cluster["node_groups"].sort(key=lambda group: group["name"])
        return {"sahara_node_group_template": node, "sahara_cluster_template": cluster}

    def apply(tasks, **more):
        return [cli.run(module, {"cloud": "lab", **args, **more}).outcome for module, args in tasks]

    tasks = read()
    node, cluster = tasks.values()
    assert (node["flavor"], node["security_groups"]) == ("m1.tiny", ["db", "web"])
    big = {"name": "big", "count": 1, "node_group_template": name, "flavor": "m1.small"}
    assert cluster["node_groups"][0] == big | {"floating_ip_pool": "", "node_configs": HEAP}
    assert apply(tasks.items()) == ["ok", "ok"]

    assert apply(reversed(tasks.items()), state="absent") == ["changed", "changed"]
    assert apply(tasks.items()) == ["changed", "changed"]
    assert read() == tasks
