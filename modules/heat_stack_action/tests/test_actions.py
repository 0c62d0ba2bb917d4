"""Each action, with Heat's and Nova's own word for what happened."""

import time

import pytest
import yaml

from harness import lab, manual
from harness.guarded import resource
from harness.proxy import Answer
from harness.salt import Salt, state
from harness.sandbox import HANG_SECONDS
from harness.scenarios import on_setups
from harness.stack import held, template, trial

KEY = {"type": "OS::Heat::RandomString"}
POOL = {"type": "OS::Heat::ResourceGroup", "properties": {"count": 2, "resource_def": KEY}}
USER = {"type": "OS::Heat::Value", "properties": {"value": {"get_attr": ["key", "value"]}}}
NESTED = template(
    parameters={"word": {"type": "string", "hidden": True}},
    resources={"key": KEY, "user": USER, "pool": POOL},
    outputs={
        "key": {"value": {"get_attr": ["key", "value"]}},
        "pool": {"value": {"get_attr": ["pool", "value"]}},
    },
)
DEPLOYED = {"template": NESTED, "parameters": {"word": "a-hidden-word"}, "tags": ["kept"]}


class Actions:
    def __init__(self, stack):
        self.stack, self.heat, self.name = stack, stack.heat, stack.name

    def run(self, action, check=False, **args):
        task = {"name": self.name, "action": action, **args}
        return self.stack.front.run("heat_stack_action", task, check)

    def marker(self):
        path = f"/stacks/{self.name}/events?nested_depth=5"
        return {event["id"] for event in self.heat.request("GET", path)["events"]}

    def changes(self, action, **args):
        before = self.marker()
        preview = self.run(action, check=True, **args)
        assert (preview.outcome, self.marker()) == ("changed", before)
        result = self.run(action, **args)
        assert result.outcome == "changed"
        assert self.marker() != before
        assert result.raw["plan"]["resources"] == preview.raw["plan"]["resources"]
        return result

    def leaves_alone(self, words, action, **args):
        before = self.marker()
        for check in (True, False):
            result = self.run(action, check=check, **args)
            assert words in result.outcome
            assert not result.changed
        assert self.marker() == before

    def statuses(self):
        path = f"/stacks/{self.name}/resources?nested_depth=5"
        return [r["resource_status"] for r in self.heat.request("GET", path)["resources"]]

    def mark(self, *path):
        link = f"/stacks/{self.name}/{self.stack.shown('id')}"
        for name in path[:-1]:
            nested = self.heat.request("GET", f"{link}/resources/{name}")["resource"]["links"][-1]
            link = nested["href"].removeprefix(self.heat.url)
        self.heat.request("PATCH", f"{link}/resources/{path[-1]}", {"mark_unhealthy": True})


@pytest.fixture
def act(stack):
    return Actions(stack)


def steps(result):
    return {step["name"]: step["action"] for step in result.raw["plan"]["resources"]}


def engines(test):
    return pytest.mark.trial("setups-actions")(on_setups("", "legacy")(test))


@engines
def test_replacing_at_any_depth(act, stack):
    stack.changes(**DEPLOYED)
    before = stack.outputs
    act.leaves_alone('did you mean "pool/1"', "replace", resources=["pool/11"])
    act.leaves_alone("needs the path", "replace")
    act.leaves_alone("replace pool/1", "replace", resources=["pool/1"], prevent=["replace"])

    allowed = [{"action": "replace", "except": ["pool/1"]}]
    assert (
        steps(act.changes("replace", resources=["pool/1"], prevent=allowed))["pool/1"] == "replace"
    )
    after = stack.outputs
    assert (after["key"], after["pool"][0]) == (before["key"], before["pool"][0])
    assert after["pool"][1] != before["pool"][1]

    preview = act.run("replace", check=True, resources=["key"])
    assert "known after apply" in preview.raw["outputs"]["key"] and "user" in steps(preview)
    act.changes("replace", resources=["key", "pool", "pool/0"])
    last = stack.outputs
    assert last["key"] != after["key"] and not {*last["pool"]} & {*after["pool"]}
    stack.stays(**DEPLOYED)


def test_what_heat_never_replaces_is_refused(act, stack):
    stack.changes(template=template(resources={"none": {"type": "OS::Heat::None"}}))
    act.leaves_alone("would not replace none", "replace", resources=["none"])


def test_a_scaling_groups_member_is_replaced_and_not_just_deleted(act, stack, heat):
    sizes = {"min_size": 1, "max_size": 2, "desired_capacity": 1, "resource": KEY}
    up = {"adjustment_type": "exact_capacity", "scaling_adjustment": 2}
    up["auto_scaling_group_id"] = {"get_resource": "group"}
    resources = {"group": resource("Heat::AutoScalingGroup", **sizes)}
    resources["up"] = resource("Heat::ScalingPolicy", **up)
    stack.changes(template=template(resources=resources))
    link = f"/stacks/{stack.name}/{stack.shown('id')}/resources"
    nested = heat.request("GET", f"{link}/group")["resource"]["physical_resource_id"]

    [old] = heat.resources(nested)
    member = [f"group/{old['resource_name']}"]
    act.changes("replace", resources=member)
    [new] = heat.resources(nested)
    assert new["physical_resource_id"] != old["physical_resource_id"]
    heat.request("POST", f"{link}/up/signal", {})
    deadline = time.monotonic() + HANG_SECONDS
    while all(event["resource_status"] != "SIGNAL_COMPLETE" for event in heat.events(stack.name)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    act.leaves_alone("would not replace", "replace", resources=member)


def test_a_nested_stack_is_acted_on_through_the_top_one(act, stack, heat):
    stack.changes(**DEPLOYED)
    [pool] = [r for r in heat.resources(stack.name) if r["resource_name"] == "pool"]
    nested = heat.show(pool["physical_resource_id"])
    act.leaves_alone("name the top stack", "suspend", name=nested["id"])
    path = f"/stacks/{nested['stack_name']}/{nested['id']}/actions"
    heat.request("POST", path, {"suspend": None})
    heat.wait(nested["id"])
    act.leaves_alone("is suspended, so resume that first", "replace", resources=["key"])
    act.changes("resume", name=nested["id"])
    act.changes("replace", resources=["key"])


def test_a_refused_replacement_does_not_hide_a_failure(act, stack, heat_proxy):
    stack.changes(template=trial())
    assert stack.run(template=trial(fail=True, value="new")).failed
    heat_proxy.inject("PATCH .*/stacks/[^/]+/[^/]+$", Answer(400, b"no"))
    refused = act.run("replace", resources=["it"])
    assert refused.failed and "stays marked" in str(refused.raw["warnings"])
    assert act.statuses() == ["CHECK_FAILED"]


def test_a_mark_shows_until_it_is_taken_back(act, stack):
    stack.changes(**DEPLOYED)
    outputs = stack.outputs
    act.leaves_alone("ok", "mark_healthy")
    act.mark("pool", "0")
    act.mark("key")
    stack.stays(**DEPLOYED)
    drifted = stack.stays(**DEPLOYED, drift="report").raw["drift"]["resources"]
    assert [r["name"] for r in drifted if r["status"] == "modified"] == ["key", "pool/0"]
    assert "not repaired" in str(stack.stays(**DEPLOYED, drift="repair").raw["warnings"])
    stack.refuses("replace pool/0", **DEPLOYED, force=True, prevent=["replace"])

    act.changes("mark_healthy", resources=["pool/0"])
    assert act.statuses().count("CHECK_FAILED") == 1
    act.mark("pool", "1")
    act.changes("mark_healthy", resources=["pool"])
    act.changes("mark_healthy")
    stack.changes(**DEPLOYED, force=True, prevent=["replace"])
    assert stack.outputs == outputs


@engines
def test_suspending_resuming_and_checking(act, stack):
    stack.changes(**DEPLOYED)
    act.leaves_alone("takes no resources", "suspend", resources=["key"])
    act.leaves_alone("ok", "resume")
    act.leaves_alone("disrupt", "suspend", prevent=["disrupt"])
    act.changes("suspend", prevent=["replace", "delete"])
    assert set(act.statuses()) == {"SUSPEND_COMPLETE"}
    act.leaves_alone("ok", "suspend")
    act.leaves_alone("resume it first", "check")
    act.leaves_alone("cannot update it", "replace", resources=["key"])
    act.changes("resume")
    assert set(act.statuses()) == {"RESUME_COMPLETE"}
    for _ in range(2):
        assert "merely stopped" in act.changes("check").raw["warnings"][0]
    assert stack.shown("stack_status") == "CHECK_COMPLETE"
    stack.stays(**DEPLOYED)


def test_a_failure_is_not_hidden_by_an_action(act, stack):
    assert "there is no stack" in act.run("suspend").outcome
    assert stack.run(template=trial(fail=True)).failed
    for action in ("check", "suspend"):
        act.leaves_alone("until an update has succeeded", action)


def test_a_failed_check_names_the_nested_resource_by_its_path(act, stack, cloud):
    disk = {"type": "OS::Cinder::Volume", "properties": {"name": stack.name, "size": 1}}
    group = {"type": "OS::Heat::ResourceGroup", "properties": {"count": 1, "resource_def": disk}}
    stack.run(template=template(resources={"disks": group}))
    [made] = cloud.named("volumes", stack.name)
    cloud.delete("volumes", made["id"])

    result = act.run("check")

    assert result.failed
    assert "disks/0" in result.message
    assert stack.shown("stack_status") == "CHECK_FAILED"


def test_cancelling(act, stack, heat):
    stack.run(template=held(), wait=False)
    heat.wait_for_event(stack.name, "condition")
    act.leaves_alone("cannot roll back", "cancel", rollback=True)
    act.leaves_alone("it waits for condition", "suspend", on_busy="fail")
    stack.refuses("on_busy is fail", template=template(), on_busy="fail")
    stack.refuses("on_busy is fail", state="absent", on_busy="fail")
    act.changes("cancel", prevent=["replace", "delete"])
    assert stack.shown("stack_status") == "CREATE_FAILED"
    act.leaves_alone("ok", "cancel")

    # A cancel does not stop the condition, and the next update would wait for its timeout.
    heat.request("POST", f"/stacks/{stack.name}/{stack.shown('id')}/resources/handle/signal", {})
    deadline = time.monotonic() + HANG_SECONDS
    ended = {"resource_name": "condition", "resource_status": "CREATE_COMPLETE"}
    while not any(ended.items() <= event.items() for event in heat.events(stack.name)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    stack.changes(template=template())
    assert "timed out" in stack.run(template=held(), wait_timeout=8).outcome
    act.leaves_alone("delete handle", "cancel", prevent=["delete"])
    act.changes("cancel", rollback=False)
    assert stack.shown("stack_status") == "UPDATE_FAILED"


def test_hooks_are_named_and_cleared(act, stack, cli):
    hooks = {"key": {"hooks": "pre-create"}, "pool": {"1": {"hooks": ["pre-create", "pre-delete"]}}}
    task = {**DEPLOYED, "environment": {"resource_registry": {"resources": hooks}}}
    stack.run(**task, wait=False)

    first = act.run("clear_hook", resources=["pool/1"])
    waiting = [{"resource": "key", "hook": "pre-create"}]
    assert (first.outcome, first.raw["hooks"]) == ("changed", waiting)
    act.leaves_alone("ok", "clear_hook", resources=["pool/1"])
    act.leaves_alone("unknown resource", "clear_hook", resources=["kye"])
    assert cli.run("heat_stack_info", {"name": stack.name}).raw["stacks"][0]["hooks"] == waiting
    assert "the hook pre-create of key" in stack.run(**task, wait_timeout=1).outcome
    act.changes("clear_hook", prevent=["replace", "delete"])
    assert stack.shown("stack_status") == "CREATE_COMPLETE"
    act.leaves_alone("ok", "clear_hook")

    stack.run(state="absent", wait=False)
    assert "delete pool/1" in act.run("clear_hook", prevent=["delete"]).outcome
    assert act.run("clear_hook", hook="pre-delete").outcome == "changed"
    assert stack.heat.wait(stack.name) is None
    assert act.run("clear_hook", hook="pre-delete").outcome == "ok"
    assert act.run("clear_hook", check=True).outcome == "changed"


def test_a_hook_behind_another_is_not_called_cleared(act, stack):
    top = template(resources={"a": KEY, "b": KEY | {"depends_on": "a"}})
    hooks = {"resource_registry": {"resources": {"*": {"hooks": "pre-create"}}}}
    stack.run(template=top, environment=hooks, wait=False)
    assert "not reached a hook of b" in act.run("clear_hook", resources=["a", "b"]).outcome
    assert act.run("clear_hook", check=True, resources=["b"]).outcome == "changed"
    for name in "ab":
        act.changes("clear_hook", resources=[name])
    assert stack.shown("stack_status") == "CREATE_COMPLETE"


def test_from_salt(stack, sandbox):
    stack.changes(**DEPLOYED)
    salt = Salt(sandbox)
    suspend = {stack.name: state("heat_stack_action.run", action="suspend")}
    assert salt.states(suspend, "test=True")[0].raw["result"] is None
    assert [salt.states(suspend)[0].outcome for _ in range(2)] == ["changed", "ok"]
    assert salt.call("heat.stack_action", stack.name, "resume")["changes"]
    assert stack.shown("stack_status") == "RESUME_COMPLETE"


def test_the_manuals_sick_member_and_stuck_update(stack, sandbox, cloud, ansible):
    def named(text):
        return text.replace("name=web", f"name={stack.name}").replace(": web", f": {stack.name}")

    def servers():
        return [cloud.id_of("servers", f"{stack.name}-{index}") for index in range(2)]

    top = yaml.safe_load((lab.ROOT / "examples/web.yaml").read_text()) | template()
    stack.changes(template=top)
    healthy, sick = servers()
    done = sandbox.run("sh", "-ec", named(manual.example("docs/operating.md", "action=replace")))
    assert done.returncode == 0, done.stdout
    assert "path: web/1" in done.stdout and "-/+ replace  web/1" in done.stdout
    assert " web/1 CREATE_COMPLETE" in done.stderr
    kept, new = servers()
    assert (kept, cloud.get("servers", sick)) == (healthy, None)

    # The rollback waits for the condition's timeout.
    stuck = {**top, "resources": top["resources"] | held(seconds=75)["resources"]}
    assert "waits for" in stack.run(template=stuck, wait_timeout=15).outcome
    tasks = yaml.safe_load(named(manual.example("docs/operating.md", "action: cancel")))
    assert [result.outcome for result in ansible.tasks(tasks * 2)] == ["changed", "ok"]
    assert stack.shown("stack_status") == "ROLLBACK_COMPLETE"
    assert {r["resource_name"] for r in stack.heat.resources(stack.name)} == top["resources"].keys()
    assert servers() == [healthy, new]
    stack.changes(template=top, prevent=["replace", "delete"])
