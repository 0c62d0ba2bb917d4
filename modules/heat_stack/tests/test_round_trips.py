"""A task starts from the id that a stack had last time, and sends independent requests together."""

import json
import math
import re
import threading

import pytest

from harness import lab
from harness.proxy import Answer
from harness.sandbox import HANG_SECONDS
from harness.stack import echo, template

LOOKUP = r"GET \S+/stacks/[^/]+/template$"
LIST = r"GET \S+/stacks\?"
READS = [r"\?resolve_outputs", r"/template$", r"/environment$", r"/files$"]
WORD = echo(word={"default": "first"})


def count(proxy, pattern):
    return sum(bool(re.search(pattern, f"{r.method} {r.path}")) for r in proxy.requests)


def hold_together(proxy, patterns):
    """Hold some requests until all have come. Sent in a row, they break the barrier."""
    everyone = threading.Barrier(len(patterns), timeout=HANG_SECONDS / 6)

    def respond(request):
        everyone.wait()
        return proxy.forward(request)

    for pattern in patterns:
        proxy.inject(pattern, respond)
    return everyone


def cached_ids(sandbox):
    return [file for file in sandbox.home.glob(".cache/tenon/ids/*") if file.name != "salt"]


@pytest.fixture
def known(stack, heat, heat_proxy):
    """A stack that an earlier task has looked up."""
    heat.create(stack.name, WORD)
    stack.stays(template=WORD)
    heat_proxy.requests.clear()
    return stack


def test_an_unchanged_stack_takes_one_round_trip(known, heat_proxy, sandbox):
    together = hold_together(heat_proxy, READS)

    known.stays(template=WORD)

    assert (len(heat_proxy.requests), together.broken) == (len(READS), False)
    [entry] = cached_ids(sandbox)
    assert entry.read_text() == known.shown("id")
    assert (entry.stat().st_mode & 0o777, entry.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_plan_of_a_nested_stack_takes_three(stack, heat, heat_proxy, sandbox):
    value = {"type": "OS::Heat::Value", "properties": {"value": {"get_param": "word"}}}
    sandbox.write("inner.yaml", echo(word={}) | {"resources": {"value": value}})
    inner = {"type": "inner.yaml", "properties": {"word": {"get_param": "word"}}}
    top = str(sandbox.write("top.yaml", WORD | {"resources": {"inner": inner}}))
    stack.run(template=top)
    stack.stays(template=top)
    heat_proxy.requests.clear()
    second = ["/preview", r"/resources\?", r"/events\?", "/template_versions"]
    rounds = [hold_together(heat_proxy, patterns) for patterns in (READS, second)]

    result = stack.run(check=True, template=top, parameters={"word": "second"})

    assert "inner/value" in [step["name"] for step in result.raw["plan"]["resources"]]
    assert not any(together.broken for together in rounds)
    [last] = heat_proxy.requests[len(READS) + len(second) :]
    assert "/resource_types/" in last.path


def test_a_stack_that_someone_made_anew_is_not_taken_for_the_old_one(known, heat, sandbox):
    heat.delete(known.name)
    anew = heat.create(known.name, echo(word={"default": "other"}))

    result = known.changes(template=WORD)

    assert (result.raw["stack"]["id"], known.outputs) == (anew["id"], {"word": "first"})
    assert [entry.read_text() for entry in cached_ids(sandbox)] == [anew["id"]]


def test_a_stack_that_someone_deleted_is_created_again(known, heat):
    heat.delete(known.name)

    assert known.run(template=WORD).outcome == "changed"

    assert known.shown("stack_status") == "CREATE_COMPLETE"


@pytest.mark.parametrize("content", ["another stack's", "unknown", "../../stacks", ""])
def test_a_wrong_id_in_the_cache_changes_no_verdict(content, known, heat, sandbox):
    wanted = echo(word={"default": "second"})
    other = heat.create(heat.new_name(), wanted)  # To read this one would show nothing to change.
    ids = {"another stack's": other["id"], "unknown": "0" * 8 + other["id"][8:]}
    [entry] = cached_ids(sandbox)
    entry.write_text(ids.get(content, content))

    assert known.run(template=wanted).outcome == "changed"

    assert known.outputs == {"word": "second"}
    assert heat.show(other["stack_name"])["stack_status"] == "CREATE_COMPLETE"


def test_a_cached_id_is_no_verdict_when_heat_is_down(known, heat_proxy):
    heat_proxy.inject(".", Answer(503), times=math.inf)

    assert known.run(template=WORD).failed


def test_without_the_token_cache_no_id_is_kept(stack, heat, sandbox):
    heat.create(stack.name, WORD)

    stack.stays(template=WORD, token_cache=False)

    assert not (sandbox.home / ".cache").exists()


def test_many_stacks_are_found_with_one_list(cli, heat, heat_proxy):
    names = [heat.new_name() for _ in range(3)]
    for name in names:
        heat.create(name, template())
    task = {"cloud": "lab", "stacks": [{"name": name, "template": template()} for name in names]}

    def requests():
        heat_proxy.requests.clear()
        assert cli.run("heat_stacks", task).outcome == "ok"
        return count(heat_proxy, LIST), count(heat_proxy, LOOKUP), len(heat_proxy.requests)

    assert requests() == (1, 0, 1 + len(names) * len(READS))
    assert requests() == (0, 0, len(names) * len(READS))


def test_a_stack_that_the_list_lacks_is_looked_up(cli, heat, heat_proxy):
    name = heat.new_name()
    heat.create(name, template())
    heat_proxy.inject(LIST, Answer(200, json.dumps({"stacks": []}).encode()))

    result = cli.run(
        "heat_stacks", {"cloud": "lab", "stacks": [{"name": name, "template": template()}]}
    )

    assert (result.outcome, count(heat_proxy, LOOKUP)) == ("ok", 1)


def test_an_administrator_does_not_take_another_projects_stack_by_its_id(stack, heat, sandbox):
    members = heat.create(stack.name, WORD)
    task = {"cloud": lab.cloud("lab-admin"), "template": WORD}
    assert [stack.run(**task).outcome for _ in range(2)] == ["changed", "ok"]
    assert stack.run(cloud=task["cloud"], state="absent").outcome == "changed"
    [entry] = cached_ids(sandbox)
    entry.write_text(members["id"])

    result = stack.run(check=True, **task)

    assert result.raw["plan"]["action"] == "create"
