"""Cluster templates, checked against Sahara's own answers."""

import pytest

from harness.scenarios import Step, run_scenarios, through

KIND, GROUPS = "cluster-templates", "node-group-templates"


class Template:
    module = "sahara_cluster_template"

    def __init__(self, cli, sahara):
        self.cli, self.sahara = cli, sahara
        self.name = sahara.new_name()
        self.identity = {"name": self.name, "cloud": "lab"}
        self.master = master = sahara.create(GROUPS, node_processes=["namenode"])["name"]
        self.worker = worker = sahara.create(GROUPS)["name"]
        plain = self.identity | {"node_groups": [f"{master}:1", f"{worker}:2"]}
        big = {"name": "big", "node_group_template": worker, "count": 3, "flavor": "m1.medium"}
        self.create = Step(plain, ({master: (1, "1"), worker: (2, "1")}, None))
        self.update = Step(
            self.identity | {"node_groups": [big, f"{master}:1"], "description": "new"},
            ({master: (1, "1"), "big": (3, "3")}, "new"),
        )
        self.unset = Step(plain | {"description": ""}, self.create.expected)
        self.delete = Step(self.identity | {"state": "absent"}, None)

    def write_marker(self):
        return self.sahara.get(KIND, self.name)

    stored = property(write_marker)

    def observe(self):
        if not (found := self.stored):
            return None
        groups = {g["name"]: (g["count"], g["flavor_id"]) for g in found["node_groups"]}
        return groups, found["description"]

    def drift(self):
        self.sahara.update(KIND, self.name, node_groups=[])

    def run(self, check=False, **args):
        return self.cli.run(self.module, self.identity | args, check)


@pytest.fixture
def template(cli, sahara):
    return Template(cli, sahara)


@pytest.mark.parametrize(
    ("front", "api"),
    [
        through("playbook", "v2"),
        through("salt", "v1.1"),
        through("cli", "v1.1"),
        through("cli-salt", "v2"),
    ],
    indirect=["front"],
)
def test_shared_scenarios(front, api, template, sahara, sandbox):
    if api == "v2":
        sandbox.use_clouds(lab=sahara.v2_cloud())
    run_scenarios(front, template)


def test_false_and_a_description_converge_at_once_and_order_is_no_change(template):
    groups, rest = template.create.args["node_groups"], {"auto_config": False, "description": "d"}
    assert template.run(node_groups=groups, **rest).outcome == "changed"
    assert (template.stored["use_autoconfig"], template.stored["description"]) == (False, "d")
    assert template.run(node_groups=groups[::-1], **rest).outcome == "ok"
    assert template.run(neutron_management_network="private").outcome == "changed"
    assert template.observe() == (template.create.expected[0], "d")


def test_dropping_an_override_is_a_change(template):
    group = {"name": template.worker, "count": 1}
    assert template.run(node_groups=[group | {"flavor": "m1.small"}]).outcome == "changed"
    dropped = template.run(node_groups=[group])
    assert dropped.diff["after"]["node_groups"][template.worker]["flavor"] == "m1.tiny"
    assert template.observe() == ({template.worker: (1, "1")}, None)


def test_mistakes(template, sahara):
    preview = template.run(check=True, node_groups=["not-made-yet:1"])
    assert preview.outcome == "changed" and "create it first" in preview.raw["warnings"][0]
    assert "create it first" in template.run(node_groups=["not-made-yet:1"]).outcome
    assert "NAME:COUNT" in template.run(node_groups=[template.worker]).outcome
    assert "twice" in template.run(node_groups=[f"{template.worker}:1"] * 2).outcome
    assert template.stored is None

    made = template.run(**template.create.args)
    unknown = {"HDFS": {"no.such.password": "first-s3cret"}}
    refused = template.run(cluster_configs=unknown)
    assert "no.such.password" in refused.outcome
    assert "s3cret" not in template.run(check=True, cluster_configs=unknown).output
    cluster = sahara.add_cluster(made.raw["id"])
    for args in ({"description": "new"}, {"state": "absent"}):
        assert f"used by cluster {cluster['name']}" in template.run(check=True, **args).outcome


def test_an_image_and_a_groups_own_number_of_volumes(template, sahara, cloud):
    image = cloud.create("images", name=template.name)["id"]
    sahara.register_image(image)
    source = sahara.create(GROUPS, volumes_per_node=1, volumes_size=10)["name"]
    for count in (2, 3):
        group = {"node_group_template": source, "count": 1, "volumes_per_node": count}
        args = {"node_groups": [group], "default_image_id": image}
        assert [template.run(**args).outcome for _ in range(2)] == ["changed", "ok"]
        [stored] = template.stored["node_groups"]
        assert (stored["volumes_per_node"], stored["volumes_size"]) == (count, 10)
    assert template.stored["default_image_id"] == image
