"""Tokens that one task keeps for the next, against the lab's Keystone and Heat."""

import json
import math
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import lab
from harness.keystone import Keystone
from harness.proxy import Answer, Proxy
from harness.stack import template

SIGN_IN = "POST /v3/auth/tokens"


@pytest.fixture
def cloud():
    return lab.cloud()


@pytest.fixture
def identity(cloud, proxy_to):
    proxy = proxy_to(cloud["auth"]["auth_url"])
    cloud["auth"]["auth_url"] = proxy.url
    return proxy


@pytest.fixture
def run(stack, cloud, identity):
    return lambda **args: stack.run(cloud=cloud, **{"state": "absent", **args})


@pytest.fixture
def admin():
    client = Keystone("lab-admin")
    yield client
    client.clean_up()


@pytest.fixture
def own_project(admin, cloud):
    """Makes the cloud that of a new user in a new project."""
    project, user = admin.create("project"), admin.create("user", password="first-password")
    admin.add_member(user["id"], project["id"])
    cloud["auth"].update(
        username=user["name"], password="first-password", project_name=project["name"]
    )
    return {**project, "user_id": user["id"]}


def sign_ins(identity):
    return sum(request.method == "POST" for request in identity.requests)


def entries(sandbox):
    return [
        file for file in (sandbox.home / ".cache/tenon/tokens").iterdir() if file.name != "salt"
    ]


def age(sandbox, seconds):
    for entry in entries(sandbox):
        os.utime(entry, (time.time() - seconds,) * 2)


def edit_token(identity, edit):
    """Change the next token's description, as a cloud that was different then would have."""

    def edited(request):
        answer = identity.forward(request)
        body = json.loads(answer.body)
        edit(body["token"])
        return Answer(answer.status, json.dumps(body).encode(), answer.headers)

    identity.inject(SIGN_IN, edited)


def test_tasks_share_one_sign_in_and_nothing_readable(run, identity, sandbox, cloud, heat_proxy):
    cloud["orchestration_endpoint_override"] = heat_proxy.url
    present = {"state": "present", "template": template()}
    assert [run(**args).outcome for args in (present, present, {})] == ["changed", "ok", "changed"]
    assert sign_ins(identity) == 1
    [entry] = entries(sandbox)
    assert (entry.stat().st_mode & 0o777, entry.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    token = heat_proxy.requests[0].headers["X-Auth-Token"]
    for text in (token, cloud["auth"]["password"], identity.url):
        assert sandbox.files_holding(text) == []


def test_a_kept_token_is_masked(run, cloud, heat_proxy):
    cloud["orchestration_endpoint_override"] = heat_proxy.url
    run()
    token = heat_proxy.requests[0].headers["X-Auth-Token"]
    heat_proxy.inject("^GET", Answer(400, json.dumps({"message": f"bad {token}"}).encode()))
    assert "bad ******" in run().outcome


def test_token_cache_false_neither_writes_nor_reads(run, identity, sandbox):
    assert run(token_cache=False).outcome == "ok"
    assert list(sandbox.home.iterdir()) == list(sandbox.tmp.iterdir()) == []
    assert [run().outcome, run(token_cache=False).outcome] == ["ok", "ok"]
    assert sign_ins(identity) == 3


@pytest.mark.parametrize("key", ["password", "username", "project_name", "user_domain_name"])
def test_other_credentials_never_match(run, key):
    assert run().outcome == "ok"
    assert "HTTP 401" in run(auth={key: "another"}).outcome


def test_a_refused_token_is_dropped_and_replaced(run, identity, cloud, heat_proxy):
    cloud["orchestration_endpoint_override"] = heat_proxy.url
    run()
    heat_proxy.inject("^GET", Answer(401))
    assert [run().outcome, run().outcome] == ["ok", "ok"]
    first, refused, *later = (request.headers["X-Auth-Token"] for request in heat_proxy.requests)
    assert first == refused != later[0] == later[1]
    assert sign_ins(identity) == 2


def test_a_refused_token_is_dropped_when_none_replaces_it(
    run, identity, sandbox, cloud, heat_proxy
):
    cloud["orchestration_endpoint_override"] = heat_proxy.url
    run()
    heat_proxy.inject("^GET", Answer(401))
    identity.inject(SIGN_IN, Answer(401))
    assert "check the credentials" in run().outcome
    assert entries(sandbox) == []


def test_a_token_near_its_end_is_not_taken_up(run, identity):
    soon = time.strftime("%Y-%m-%dT%H:%M:%S.000000Z", time.gmtime(time.time() + 30))
    edit_token(identity, lambda token: token.update(expires_at=soon))
    assert [run().outcome for _ in range(3)] == ["ok"] * 3
    assert sign_ins(identity) == 2


def test_an_older_token_reads_and_a_new_one_writes(run, identity, sandbox):
    run()
    age(sandbox, 600)
    assert run().outcome == "ok"
    assert sign_ins(identity) == 1
    assert run(state="present", template=template()).outcome == "changed"
    assert sign_ins(identity) == 2
    age(sandbox, 4000)
    assert run(state="present", template=template()).outcome == "ok"
    assert sign_ins(identity) == 3


def test_an_object_that_is_as_wanted_takes_no_call_to_keystone(run, identity):
    assert run(state="present", template=template()).outcome == "changed"
    identity.requests.clear()
    assert run(state="present", template=template()).outcome == "ok"
    assert identity.requests == []


@pytest.mark.parametrize("fate", ["renamed", "deleted"])
@pytest.mark.parametrize("state", ["present", "absent"])
def test_a_task_sees_the_project_that_has_the_name_now(run, admin, own_project, fate, state):
    run()
    if fate == "renamed":
        renamed = {"project": {"name": lab.unique_name()}}
        admin.request("PATCH", f"/projects/{own_project['id']}", json=renamed)
    else:
        admin.delete(f"/projects/{own_project['id']}")
    successor = admin.create("project", name=own_project["name"])
    admin.add_member(own_project["user_id"], successor["id"])
    assert run(state="present", template=template(), token_cache=False).outcome == "changed"

    result = run(state=state, template=template())

    expected = ("ok", "none") if state == "present" else ("changed", "delete")
    assert (result.outcome, result.raw["plan"]["action"]) == expected
    assert run(token_cache=False).changed == (state == "present")


def test_a_disabled_user_is_told_so_before_any_write(run, admin, own_project):
    run()
    admin.request("PATCH", f"/users/{own_project['user_id']}", json={"user": {"enabled": False}})
    result = run(state="present", template=template())
    assert "HTTP 401" in result.outcome
    assert not result.changed


@pytest.mark.parametrize("where", ["cloud", "environment"])
def test_the_cache_can_be_turned_off_for_every_task(run, sandbox, cloud, where):
    if where == "cloud":
        cloud["token_cache"] = False
    else:
        sandbox.env["OS_TOKEN_CACHE"] = "false"
    assert run().outcome == "ok"
    assert list(sandbox.home.iterdir()) == []
    assert run(token_cache=True).outcome == "ok"
    assert entries(sandbox)


@pytest.mark.parametrize("left_behind", ["nothing", "a page"])
def test_a_service_that_has_moved_is_found_again(run, identity, heat, left_behind):
    old = Proxy(heat.url)

    def move(token):
        [service] = [s for s in token["catalog"] if s["type"] == "orchestration"]
        for endpoint in service["endpoints"]:
            endpoint["url"] = old.url

    edit_token(identity, move)
    assert run().outcome == "ok"
    if left_behind == "nothing":
        old.close()
    old.inject("", Answer(404, b"<h1>Not Found</h1>"), times=math.inf)
    outcome = run().outcome
    old.close()
    assert outcome == "ok"
    assert sign_ins(identity) == 2


def test_a_service_that_was_added_since_is_found(run, identity):
    edit_token(identity, lambda token: token.update(catalog=[]))
    assert "the catalog does not list it" in run().outcome
    assert run().outcome == "ok"


def test_a_damaged_cache_costs_one_sign_in(run, identity, sandbox):
    run()
    entries(sandbox)[0].write_text("damaged")
    assert [run().outcome, run().outcome] == ["ok", "ok"]
    assert sign_ins(identity) == 2


def test_tasks_run_where_nothing_can_be_kept(run, identity, sandbox):
    sandbox.env.update(HOME="/dev/null", TMPDIR="/dev/null")
    results = [run(), run()]
    assert [(result.outcome, result.raw.get("warnings")) for result in results] == [
        ("ok", None)
    ] * 2
    assert sign_ins(identity) == 2


def test_parallel_tasks_leave_one_whole_entry(run, identity, sandbox):
    with ThreadPoolExecutor(10) as pool:
        assert {result.outcome for result in pool.map(lambda _: run(), range(10))} == {"ok"}
    identity.requests.clear()
    assert run().outcome == "ok"
    assert (sign_ins(identity), len(entries(sandbox))) == (0, 1)
