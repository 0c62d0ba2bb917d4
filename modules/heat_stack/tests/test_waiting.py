"""Waiting, alone and among other writers."""

import json
import signal
import subprocess
import threading

import pytest

from harness import lab
from harness.proxy import Answer
from harness.sandbox import HANG_SECONDS
from harness.stack import held, template, trial

POLL = "resolve_outputs=false"


@pytest.fixture
def signal_at_first_poll(stack, heat, heat_proxy):
    """Ends the held stack's wait, but not before Tenon has begun to watch it."""

    def arm(status):
        def respond(request):
            heat.wait_for_event(stack.name, "condition")
            path = f"/stacks/{stack.name}/{stack.shown('id')}/resources/handle/signal"
            heat.request("POST", path, {"status": status})
            return heat_proxy.forward(request)

        heat_proxy.inject(POLL, respond)

    return arm


def own_statuses(heat, name):
    return [e["resource_status"] for e in heat.events(name) if e["resource_name"] == name]


@pytest.mark.parametrize("fail", [False, True])
def test_the_same_task_joins_a_running_action(fail, stack, heat, signal_at_first_poll):
    args = {"template": held()}
    assert stack.run(**args, wait=False).outcome == "changed"
    assert stack.run(**args, wait=False).outcome == "ok"
    assert stack.shown("stack_status") == "CREATE_IN_PROGRESS"

    signal_at_first_poll("FAILURE" if fail else "SUCCESS")
    joined = stack.run(**args)

    assert (joined.changed, joined.failed) == (False, fail)
    end = "CREATE_FAILED" if fail else "CREATE_COMPLETE"
    assert own_statuses(heat, stack.name) == ["CREATE_IN_PROGRESS", end]


def test_another_action_is_waited_for_and_not_cut_short(stack, heat, signal_at_first_poll):
    stack.run(template=held(), wait=False)
    signal_at_first_poll("SUCCESS")
    assert stack.run(template=template()).outcome == "changed"
    assert own_statuses(heat, stack.name) == [
        "CREATE_IN_PROGRESS",
        "CREATE_COMPLETE",
        "UPDATE_IN_PROGRESS",
        "UPDATE_COMPLETE",
    ]


def test_being_overtaken_is_a_failure(stack, heat, heat_proxy):
    def overtake(request):
        heat.update(stack.name, template=template())
        return heat_proxy.forward(request)

    heat_proxy.inject(POLL, overtake)
    assert "someone else updated" in stack.run(template=trial()).outcome


def test_a_timeout_says_that_the_stack_is_still_working(stack):
    result = stack.run(template=held(), timeout=1)
    assert result.changed and "still working" in result.outcome
    assert result.raw["stack"]["status"] == stack.shown("stack_status") == "CREATE_IN_PROGRESS"
    assert stack.run(state="absent").outcome == "changed"
    assert stack.shown("id") is None


def test_wait_timeout_leaves_heats_own_limit_alone(stack):
    result = stack.run(template=held(), timeout=600, wait_timeout=1)
    assert result.changed and "still working" in result.outcome
    assert (stack.shown("stack_status"), stack.shown("timeout_mins")) == ("CREATE_IN_PROGRESS", 10)


def test_an_update_that_heat_accepts_and_drops_is_a_failure(stack, heat, heat_proxy):
    def overtake_and_drop(_):
        heat.update(stack.name, template=trial(value="theirs"))
        return Answer(202)

    stack.changes(template=template())
    for wait in (True, False):
        heat.update(stack.name, template=template())
        heat_proxy.inject(r"PUT [^?]*$", overtake_and_drop)
        assert "someone else updated" in stack.run(template=trial(value="ours"), wait=wait).outcome


def test_failed_polls_are_survived(stack, heat_proxy):
    heat_proxy.inject(POLL, Answer(503, b"<html>down</html>"), times=20)
    heat_proxy.inject(POLL, lambda _: None, times=2)
    assert stack.run(template=trial()).outcome == "changed"
    assert stack.shown("stack_status") == "CREATE_COMPLETE"


def test_a_token_that_expires_between_polls_is_renewed(stack, heat_proxy):
    def with_dead_token(request):
        request.headers["X-Auth-Token"] = "expired"
        return heat_proxy.forward(request)

    heat_proxy.inject(POLL, with_dead_token)
    assert stack.run(template=trial()).outcome == "changed"
    first, last = (heat_proxy.requests[i].headers["X-Auth-Token"] for i in (0, -1))
    assert first != last
    assert stack.shown("stack_status") == "CREATE_COMPLETE"


def test_progress_shows_at_once_and_a_signal_still_gives_a_result(stack, sandbox):
    args = {"name": stack.name, "cloud": "lab", "template": held()}
    command = [lab.BIN / "heat_stack", sandbox.write("args.yaml", args)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=sandbox.env, stdout=pipe, stderr=pipe, text=True) as tenon:
        assert f"{stack.name} CREATE_IN_PROGRESS" in tenon.stderr.readline()
        tenon.send_signal(signal.SIGTERM)
        result = json.loads(tenon.stdout.read())
    assert (tenon.returncode, result["failed"], result["changed"]) == (1, True, True)
    assert "still be working" in result["msg"] or "still working" in result["msg"]


def test_a_create_that_heat_let_through_beside_another_is_withdrawn(stack, heat, heat_proxy):
    def with_twin(request):
        listed = json.loads(heat_proxy.forward(request).body)
        listed["stacks"].append({**listed["stacks"][0], "id": "0-twin"})
        return Answer(200, json.dumps(listed).encode())

    heat_proxy.inject(r"GET .*/stacks\?name=", with_twin, times=2)
    result = stack.run(template=template())

    assert result.outcome == "changed"
    assert stack.shown("id") not in result.raw["warnings"][0]
    assert len(heat.request("GET", f"/stacks?name={stack.name}")["stacks"]) == 1


def test_a_poll_that_hangs_ends_with_the_wait(stack, heat_proxy):
    ended = threading.Event()
    heat_proxy.inject(r"GET .*resolve_outputs=false", lambda _: ended.wait() and None)
    result = stack.run(template=held(), wait_timeout=1, api_timeout=HANG_SECONDS * 2)
    ended.set()
    assert result.changed and "lost sight of stack" in result.outcome
