"""Node group templates, checked against Sahara's own answers."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.proxy import Answer
from harness.sahara import PLUGIN, VERSION, Sahara
from harness.scenarios import Step, run_scenarios, through

KIND, CLUSTERS = "node-group-templates", "cluster-templates"
NEEDED = {
    "plugin": PLUGIN,
    "plugin_version": VERSION,
    "flavor": "m1.tiny",
    "node_processes": ["datanode", "nodemanager"],
}
HEAP = {"HDFS": {"DataNode Heap Size": 512}}


class Template:
    module = "sahara_node_group_template"

    def __init__(self, cli, sahara):
        self.cli, self.sahara = cli, sahara
        self.name = sahara.new_name()
        self.identity = {"name": self.name, "cloud": "lab"}
        base, public = self.identity | NEEDED, sahara.network_id("public")
        more = {"flavor": "m1.small", "floating_ip_pool": "public", "security_groups": ["web"]}
        self.create = Step(base, ("1", None, []))
        self.update = Step(base | more, ("2", public, [sahara.security_group_id("web")]))
        self.unset = Step(base | {"floating_ip_pool": "", "security_groups": []}, ("1", None, []))
        self.delete = Step(self.identity | {"state": "absent"}, None)

    def write_marker(self):
        return self.sahara.get(KIND, self.name)

    stored = property(write_marker)

    def observe(self):
        found = self.stored
        return found and (
            found["flavor_id"],
            found["floating_ip_pool"],
            found["security_groups"] or [],
        )

    def drift(self):
        self.sahara.update(KIND, self.name, flavor_id="3")

    def run(self, check=False, **args):
        return self.cli.run(self.module, self.identity | args, check)

    def changes(self, **args):
        assert [self.run(**args).outcome for _ in range(2)] == ["changed", "ok"]

    def refuses(self, words, **args):
        before = self.stored
        for check in (True, False):
            result = self.run(check, **args)
            assert result.failed and not result.changed and words in result.message, result
        assert self.stored == before
        return result


@pytest.fixture
def template(cli, sahara):
    return Template(cli, sahara)


@pytest.mark.parametrize(
    ("front", "api"),
    [
        through("playbook", "v1.1"),
        through("salt", "v2"),
        through("cli", "v2"),
        through("cli-salt", "v1.1"),
    ],
    indirect=["front"],
)
def test_shared_scenarios(front, api, template, sahara, sandbox):
    if api == "v2":
        sandbox.use_clouds(lab=sahara.v2_cloud())
    run_scenarios(front, template)


def test_false_is_false_from_the_start_and_omitted_is_left_alone(template):
    template.changes(**NEEDED, auto_security_group=False, auto_config=False, description="kept")
    template.changes(**NEEDED, node_configs=HEAP)
    kept = ("auto_security_group", "use_autoconfig", "description", "node_configs")
    assert [template.stored[field] for field in kept] == [False, False, "kept", HEAP]
    template.changes(node_configs={}, description="")
    assert (template.stored["node_configs"], template.stored["description"]) == ({}, None)


def test_names_and_ids_are_one_value_and_order_is_none(template, sahara):
    sahara.create(KIND, name=template.name, security_groups=["web", "db"], flavor_id="3")
    groups = [sahara.security_group_id("db"), "web"]
    assert template.run(security_groups=groups, flavor="m1.medium").outcome == "ok"
    assert template.run(security_groups="db,web", flavor=3).outcome == "ok"
    assert "m1.medium (3)" in template.refuses("no flavor", flavor="m1.huge").message
    assert 'did you mean "datanode"' in template.run(True, node_processes=["datanod"]).outcome


@pytest.mark.parametrize(
    ("option", "collection"),
    [("floating_ip_pool", "networks"), ("security_groups", "security_groups")],
)
def test_a_shared_name_is_refused_with_the_ids(option, collection, template, cloud):
    ids = [cloud.create(collection, name=template.name)["id"] for _ in range(2)]
    refusal = template.refuses("more than one", **NEEDED, **{option: template.name})
    assert all(f"{template.name} ({twin})" in refusal.message for twin in ids)


def test_an_image_must_be_registered(template, sahara, cloud):
    image = cloud.create("images", name=template.name)["id"]
    unregistered = template.run(**NEEDED, image_id=image)
    assert not unregistered.changed and "is not registered" in unregistered.outcome

    sahara.register_image(image)
    template.changes(**NEEDED, image_id=image)
    assert template.stored["image_id"] == image
    template.changes(image_id="")
    assert template.stored["image_id"] is None


VOLUMES = {
    "volumes_per_node": 2,
    "volumes_size": 10,
    "volume_type": "__DEFAULT__",
    "volumes_availability_zone": "nova",
    "volume_mount_prefix": "/srv/disk",
}


@pytest.mark.parametrize("api", ["v1.1", "v2"])
def test_volumes_are_set_changed_and_cleared(api, template, sahara, sandbox):
    def stored():
        return {key: template.stored[key] for key in VOLUMES}

    if api == "v2":
        sandbox.use_clouds(lab=sahara.v2_cloud())
    unknown = template.run(**NEEDED, **VOLUMES | {"volume_type": "tape"})
    assert not unknown.changed and "Volume type 'tape' not found" in unknown.outcome

    template.changes(**NEEDED, **VOLUMES)
    assert stored() == VOLUMES
    # Sahara wants the size with every new count, also when it has one.
    for change in ({"volumes_per_node": 3}, {"volumes_size": 20}):
        before = stored()
        template.changes(**change)
        assert stored() == before | change
    template.changes(volumes_per_node=0, volumes_size=0, volume_type="")
    assert not any(stored()[key] for key in ("volumes_per_node", "volumes_size", "volume_type"))


def test_an_update_sends_only_what_differs(template, sahara_proxy):
    template.changes(**NEEDED)
    assert template.stored["auto_security_group"] is True
    template.changes(**NEEDED | {"node_processes": ["nodemanager", "datanode"]}, description="new")
    template.changes(boot_from_volume=True)
    writes = [r for r in sahara_proxy.requests if r.method in ("PUT", "PATCH")]
    assert [(r.method, json.loads(r.body)) for r in writes] == [
        ("PUT", {"description": "new"}),
        ("PATCH", {"boot_from_volume": True}),
    ]


def test_what_is_refused(template, sahara):
    template.refuses("cannot be without plugin, plugin_version, flavor, node_processes")
    template.changes(**NEEDED, is_protected=True)
    template.refuses("another plugin or version", plugin_version="2.7.1", is_protected=False)
    template.refuses("it is protected", description="new")
    template.refuses("it is protected", state="absent")
    template.changes(description="new", is_protected=False)

    group = {"name": "g", "count": 1, "node_group_template_id": template.stored["id"]}
    user = sahara.create(CLUSTERS, node_groups=[group], is_protected=True)
    template.refuses(f"used by cluster template {user['name']}", state="absent")
    template.refuses(f"would rewrite cluster template {user['name']}", description="newer")
    cluster = sahara.add_cluster(user["id"])
    template.refuses(f"used by cluster {cluster['name']}", description="newer")


def test_a_task_that_unprotects_may_delete(template):
    template.changes(**NEEDED, is_protected=True)
    template.changes(state="absent", is_protected=False)
    assert template.stored is None


def test_another_projects_public_template_is_not_ours(template):
    template.changes(**NEEDED)
    other = Sahara("lab-admin")
    theirs = other.create(KIND, is_public=True)
    try:
        # Sahara checks a name against other projects' on a create, but not on a rename.
        other.request("PUT", f"/{KIND}/{theirs['id']}", {"name": template.name})
        before = other.get(KIND, template.name)
        template.changes(description="ours")
        template.changes(state="absent")
        template.refuses("another project has a public template", **NEEDED)
        assert other.get(KIND, template.name) == before
    finally:
        other.request("DELETE", f"/{KIND}/{theirs['id']}")


@pytest.fixture
def user(template, sahara):
    """A cluster template whose groups override, do not, and have no template."""
    template.changes(**NEEDED, floating_ip_pool="public")
    ours = {"count": 1, "node_group_template_id": template.stored["id"]}
    overrides = {"flavor_id": "3", "floating_ip_pool": None, "node_configs": HEAP}
    inline = {"name": "own", "count": 2, "flavor_id": "1", "node_processes": ["namenode"]}
    groups = [ours | {"name": "big"} | overrides, ours | {"name": "plain"}, inline]
    return sahara.create(CLUSTERS, node_groups=groups)


def groups_of(cluster_template):
    per_write = ("id", "created_at", "updated_at")
    return {
        group["name"]: {field: v for field, v in group.items() if field not in per_write}
        for group in cluster_template["node_groups"]
    }


@pytest.mark.parametrize("answer_is_lost", [False, True])
def test_cluster_templates_keep_their_names_and_overrides(
    answer_is_lost, template, user, sahara, sahara_proxy
):
    if answer_is_lost:
        sahara_proxy.inject(f"PUT .*{KIND}", lambda request: sahara_proxy.forward(request) and None)
    expected = groups_of(user)
    expected["plain"]["flavor_id"] = "2"
    expected["plain"]["availability_zone"] = expected["big"]["availability_zone"] = "nova"

    template.changes(flavor="m1.small", availability_zone="nova")

    assert groups_of(sahara.get(CLUSTERS, user["name"])) == expected


def test_overrides_of_images_and_volumes_are_kept(template, sahara, cloud):
    image = cloud.create("images", name=template.name)["id"]
    sahara.register_image(image)
    template.changes(**NEEDED, **VOLUMES)
    ours = {"name": "big", "count": 1, "node_group_template_id": template.stored["id"]}
    user = sahara.create(
        CLUSTERS,
        node_groups=[ours | {"image_id": image, "volumes_per_node": 4, "volumes_size": 10}],
    )
    expected = groups_of(user)
    expected["big"]["flavor_id"] = "2"

    template.changes(flavor="m1.small")

    assert groups_of(sahara.get(CLUSTERS, user["name"])) == expected


@pytest.fixture
def interrupted(template, user, sahara, sahara_proxy):
    """An update that reset the user's groups and could not restore them. Returns those due."""
    sahara_proxy.inject(f"PUT .*{CLUSTERS}", sahara_proxy.forward)
    sahara_proxy.inject(f"PUT .*{CLUSTERS}", Answer(403))
    result = template.run(flavor="m1.small")
    assert result.changed and "the next run restores them" in result.outcome
    assert "big" not in groups_of(sahara.get(CLUSTERS, user["name"]))
    due = groups_of(user)
    due["plain"]["flavor_id"] = "2"
    return due


@pytest.mark.parametrize("mender", ["same", "other update", "cluster template"])
def test_the_next_run_restores_the_groups(mender, interrupted, template, user, sahara, cli):
    module, args = template.module, template.identity
    if mender == "other update":
        args = args | {"description": "new"}
    elif mender == "cluster template":
        module, args = "sahara_cluster_template", args | {"name": user["name"]}

    outcomes = [cli.run(module, args, check).outcome for check in (True, False, False)]

    assert outcomes == ["changed", "changed", "ok"]
    mended = sahara.get(CLUSTERS, user["name"])
    assert (groups_of(mended), mended["description"]) == (interrupted, None)


def test_a_note_in_format_1_is_read_and_later_edits_stay(template, sahara):
    template.changes(**NEEDED)
    ours = {"node_group_template_id": template.stored["id"]}
    noted = [
        ours | {"name": "edited", "count": 1, "flavor_id": "2"},
        ours | {"name": "big", "count": 1, "flavor_id": "3"},
    ]
    now = [ours | {"name": "edited", "count": 1}, ours | {"name": template.name, "count": 1}]

    def description(number):
        note = json.dumps({"format": number, "node_groups": noted})
        return f"Two\nlines\n\ntenon.cloud/node-groups: {note}"

    name = sahara.create(CLUSTERS, node_groups=now, description=description(2))["name"]
    template.refuses("from a later Tenon")
    sahara.update(CLUSTERS, name, description=description(1))
    template.changes()

    mended = sahara.get(CLUSTERS, name)
    flavors = {name: group["flavor_id"] for name, group in groups_of(mended).items()}
    assert (flavors, mended["description"]) == ({"edited": "1", "big": "3"}, "Two\nlines")


def test_groups_that_another_run_has_yet_to_restore_are_not_taken_for_the_users(
    template, user, sahara, sahara_proxy
):
    def update_meanwhile(request):
        sahara.update(KIND, template.name, flavor_id="2")
        return sahara_proxy.forward(request)

    sahara_proxy.inject(f"GET .*{CLUSTERS}", update_meanwhile)
    assert template.run(flavor="m1.small").outcome == "ok"
    assert {request.method for request in sahara_proxy.requests} == {"GET"}


def test_two_hundred_templates_cost_no_more_requests_than_one(template, sahara, sahara_proxy):
    template.changes(**NEEDED)

    def requests_of_a_repeat():
        sahara_proxy.requests.clear()
        assert template.run(**NEEDED).outcome == "ok"
        return len(sahara_proxy.requests)

    alone = requests_of_a_repeat()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: sahara.create(KIND), range(199)))
    assert requests_of_a_repeat() == alone == 2
