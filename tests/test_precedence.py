"""Who signs in, and where, for generated mixes of settings: Tenon against openstacksdk.

Both sign in to the lab's Keystone. A proxy gives it a second address, and gives Heat an address for
each of two regions and two interfaces.
"""

import copy
import json
import math
import os
import re
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import replace
from unittest import mock

import openstack.config
import pytest

from harness import lab, precedence
from harness.heat import Heat
from harness.keystone import Keystone
from harness.proxy import Answer, Proxy

pytestmark = pytest.mark.filterwarnings("ignore:Support for InfluxDB")

BATCHES, MIXES_IN_A_BATCH = 40, 50
PASSWORD = "everyone's password"
REGIONS, INTERFACES = ["One", "Two"], ["public", "internal"]
REFUSED = "refused"


class World:
    """Users and projects with namesakes in another domain. Every user is in every project."""

    def __init__(self, closer):
        self.admin = admin = Keystone("lab-admin")
        closer.callback(admin.clean_up)
        self.heat = closer.enter_context(closing(Proxy(Heat().url.partition("/v1")[0])))
        self.heat.inject("", self._to_heat, times=math.inf)
        keystones = [closer.enter_context(closing(Proxy(admin.url))) for _ in range(2)]
        for proxy in keystones:
            proxy.inject("POST /v3/auth/tokens", self._with_regions(proxy), times=math.inf)

        domain, home = admin.create("domain"), admin.create("project")
        user_names, project_names = ([lab.unique_name() for _ in range(2)] for _ in range(2))
        domain_ids = ["default", domain["id"]]
        account = {"password": PASSWORD, "default_project_id": home["id"]}
        users, projects = (
            [admin.create(kind, name=n, domain_id=d, **more) for n in names for d in domain_ids]
            for kind, names, more in (("user", user_names, account), ("project", project_names, {}))
        )
        for user in users:
            for project in (home, *projects):
                admin.add_member(user["id"], project["id"])
        self.values = {
            "auth_url": [keystones[0].url] * 3 + [keystones[1].url],
            "password": [PASSWORD] * 5 + ["a wrong password"],
            "username": user_names,
            "user_id": [user["id"] for user in users],
            "project_name": project_names,
            "project_id": [project["id"] for project in projects],
            "region_name": REGIONS[::-1],
            "interface": INTERFACES[::-1],
            "orchestration_endpoint_override": [
                f"{self.heat.url}/override/{name}/v1/%(project_id)s" for name in "ab"
            ],
        }
        for owner in ("user", "project"):
            self.values[f"{owner}_domain_id"] = domain_ids[::-1]
            self.values[f"{owner}_domain_name"] = [domain["name"], "Default"]

    def _to_heat(self, request):
        return self.heat.forward(replace(request, path=request.path[request.path.index("/v1") :]))

    def _with_regions(self, proxy):
        def respond(request):
            answer = proxy.forward(request)
            body = json.loads(answer.body)
            if project := body.get("token", {}).get("project"):
                base = f"{self.heat.url}/{proxy.url.split(':')[-1].partition('/')[0]}"
                endpoints = [
                    {"region": r, "interface": i, "url": f"{base}-{r}/{i}/v1/{project['id']}"}
                    for r in REGIONS
                    for i in INTERFACES
                ]
                body["token"]["catalog"] = [{"type": "orchestration", "endpoints": endpoints}]
            return Answer(answer.status, json.dumps(body).encode(), answer.headers)

        return respond


@pytest.fixture(scope="module")
def world():
    with ExitStack() as closer:
        yield World(closer)


def write_files(sandbox, mix):
    """Write clouds.yaml and secure.yaml, and return the variables for a run."""
    entry, secure = mix.entry(), {}
    if "password" in mix.cloud and len(mix.cloud) % 2:
        secure = {"a": {"auth": {"password": entry["auth"].pop("password")}}}
    clouds = {"a": entry} | ({} if mix.is_only_cloud else {"b": {}})
    return mix.environment() | {
        "OS_CLIENT_CONFIG_FILE": str(sandbox.write("clouds.yaml", {"clouds": clouds})),
        "OS_CLIENT_SECURE_FILE": str(sandbox.write("secure.yaml", {"clouds": secure})),
    }


def by_tenon(world, cli, mix):
    """Return the user, the project and the endpoint that Heat saw, and the warnings."""
    plain = {name: text for name, text in cli.sandbox.env.items() if not name.startswith("OS_")}
    cli.sandbox.env = plain | write_files(cli.sandbox, mix)
    result = cli.run("heat_stack_info", mix.options())
    warnings = " ".join(result.raw.get("warnings", []))
    if result.failed:
        return REFUSED, warnings
    request = world.heat.requests[-1]
    headers = {"X-Subject-Token": request.headers["X-Auth-Token"]}
    token = world.admin.request("GET", "/auth/tokens?nocatalog", headers=headers).json()["token"]
    endpoint = world.heat.url + request.path.partition("/stacks")[0]
    return (token["user"]["id"], token["project"]["id"], endpoint), warnings


def by_the_sdk(sandbox, mix):
    # With no list of files, the SDK would go on to the machine's own.
    files = {"config_files": [], "secure_files": [], "vendor_files": []}
    with mock.patch.dict(os.environ, write_files(sandbox, mix), clear=True):
        try:
            cloud = openstack.config.OpenStackConfig(**files).get_one(**mix.options())
            session = cloud.get_session()
            with closing(session.session):
                user, project = session.get_user_id(), session.get_project_id()
                endpoint = cloud.get_endpoint("orchestration")
                endpoint = endpoint or cloud.get_endpoint_from_catalog("orchestration")
        except Exception:  # keystoneauth refuses a missing password with a plain Exception.
            return REFUSED
    return user, project, endpoint % {"project_id": project}


def compare(world, cli, mix):
    """Return how Tenon stands to the SDK, or None if the manual does not allow for it."""
    got, warnings = by_tenon(world, cli, mix)
    sdk = by_the_sdk(cli.sandbox, mix)
    edited, expected, rows = copy.deepcopy(mix), sdk, []
    for row, edit in precedence.DIFFERENCES.items():
        before = copy.deepcopy(edited)
        edit(edited)
        if edited != before and (now := by_the_sdk(cli.sandbox, edited)) != expected:
            expected, rows = now, [*rows, row]
    if got != expected:
        print(f"{mix}\nas {edited}\nTenon: {got}\nthe SDK: {sdk}\nthe manual: {expected}")
        return None
    if got != REFUSED and not warns_enough(mix, edited, warnings):
        print(f"{mix}\nis too quiet: {warnings}")
        return None
    if got == sdk:
        return "both refuse" if got == REFUSED else "the same"
    return "only Tenon refuses" if got == REFUSED else f"differs: {rows[-1]}"


def warns_enough(mix, edited, warnings):
    """Tell whether warnings name the variables that lose to OS_CLOUD, or that may move the task."""
    unset = [keys for keys in precedence.SETTINGS if not mix.own.keys() & keys]
    offered = mix.variables.keys() & {key for keys in unset for key in keys}
    named = offered & set(precedence.PROJECT)
    if mix.source == "OS_CLOUD":
        own = mix.cloud.keys() & mix.variables.keys() - {"region_name"}
        of_task = {key for keys in precedence.SETTINGS if mix.task.keys() & keys for key in keys}
        named |= {key for key in own if mix.cloud[key] != mix.variables[key]} - of_task
    moving = {*precedence.USER_DOMAIN, *precedence.DOMAIN, "interface", *precedence.OVERRIDE}
    for key in offered & moving & edited.own.keys():
        is_used = edited.own[key] == mix.variables[key]
        if is_used and mix.variables[key] not in ("default", "Default", "public"):
            named.add(key)
    if edited.own.keys() & {"project_id"} or not edited.own.keys() & {"project_name"}:
        named -= set(precedence.DOMAIN)
    return all(f"OS_{key.upper()}" in warnings for key in named)


@pytest.mark.trial("precedence")
@pytest.mark.parametrize("batch", range(BATCHES))
def test_tenon_signs_in_as_the_sdk_or_as_the_manual_says(world, cli, batch):
    seeds = range(batch * MIXES_IN_A_BATCH, (batch + 1) * MIXES_IN_A_BATCH)
    verdicts = {
        seed: compare(world, cli, precedence.generate(seed, world.values)) for seed in seeds
    }
    print("Verdicts:", json.dumps(Counter(verdicts.values())))
    assert [seed for seed, verdict in verdicts.items() if verdict is None] == []
    assert "the same" in verdicts.values()


def test_the_manual_states_each_difference():
    section = (lab.ROOT / "docs/signing-in.md").read_text().partition("| Difference |")[2]
    rows = re.findall(r"^\| ([^|]+) \|", section.partition("\n\n")[0], re.MULTILINE)
    assert rows == list(precedence.DIFFERENCES)
