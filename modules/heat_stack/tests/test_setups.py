"""What MySQL, encrypted parameters, the legacy engine and an old Heat change."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.proxy import Answer
from harness.scenarios import on_setups
from harness.stack import echo, held, template, trial

ON_BOTH_ENGINES = on_setups("", "legacy")


@on_setups("mysql")
def test_a_name_in_another_case_is_refused(stack, cli):
    stack.changes(template=template())
    other = {"name": stack.name.upper(), "cloud": "lab"}
    for args in ({"template": trial()}, {"state": "absent"}):
        for check in (True, False):
            result = cli.run("heat_stack", other | args, check)
            assert not result.changed and f"but there is {stack.name} (" in result.outcome
    assert stack.shown("stack_status") == "CREATE_COMPLETE"
    assert cli.run("heat_stack_info", other).raw["stacks"] == []


@on_setups("mysql", "heat11")
def test_two_creates_at_once_leave_one_stack(setup, stack, cli, heat):
    for _ in range(3):
        name = heat.new_name()
        names = [name, name.upper() if setup == "mysql" else name]
        with ThreadPoolExecutor(2) as pool:
            args = [{"name": each, "template": trial(), "timeout": 50} for each in names]
            results = list(pool.map(cli.run, ["heat_stack"] * 2, args))
        made = heat.request("GET", f"/stacks?name={name}&show_deleted=true")["stacks"]
        [left] = [each for each in made if each["stack_status"] != "DELETE_COMPLETE"]
        assert len(made) <= 2
        assert [r.failed for r in results] == [each != left["stack_name"] for each in names]


HIDDEN = [
    ("json", {"b": [1, None], "a": "é"}, {"b": [2]}),
    ("json", [], [[]]),
    ("comma_delimited_list", ["a b", " c"], []),
    ("number", 1.5, 2),
    ("boolean", True, False),
]


@on_setups("", "encrypted")
def test_a_hidden_value_of_any_type_arrives_as_it_is(stack):
    declared = {f"p{i}": {"type": kind, "hidden": True} for i, (kind, *_) in enumerate(HIDDEN)}
    for column, args in ((1, {"template": echo(**declared)}), (2, {"existing": True})):
        parameters = {f"p{i}": row[column] for i, row in enumerate(HIDDEN)}
        stack.changes(parameters=parameters, **args)
        assert stack.outputs == parameters
        stack.stays(parameters=parameters, **args)


@on_setups("", "encrypted")
def test_a_hidden_list_with_a_comma_in_an_item_is_never_split(setup, stack):
    hidden = echo(p={"type": "comma_delimited_list", "hidden": True})
    args = {"template": hidden, "parameters": {"p": ["first,second"]}}
    if setup:
        assert "only as text" in stack.run(**args).outcome
        assert stack.shown("id") is None
    else:
        stack.changes(**args)
        assert stack.outputs == args["parameters"]


def signal(stack):
    heat = stack.heat
    heat.wait_for_event(stack.name, "condition")
    heat.request("POST", f"/stacks/{stack.name}/{stack.shown('id')}/resources/handle/signal", {})


@ON_BOTH_ENGINES
def test_the_old_inputs_are_not_ok_during_an_update(stack, heat):
    stack.changes(template=template())
    assert stack.run(template=held(), wait=False).outcome == "changed"

    early = stack.run(template=template(), wait=False, wait_timeout=2)
    assert not early.changed and "an earlier action must end first" in early.outcome

    signal(stack)
    assert stack.run(template=template()).outcome == "changed"
    assert heat.resources(stack.name) == []


@ON_BOTH_ENGINES
def test_a_task_that_joins_a_failing_update_fails_and_writes_nothing(stack):
    stack.changes(template=template())
    failing = held(seconds=3)
    assert stack.run(template=failing, wait=False).outcome == "changed"
    joined = stack.run(template=failing)
    assert not joined.changed and "UPDATE_FAILED" in joined.outcome


@ON_BOTH_ENGINES
def test_a_delete_during_an_update_succeeds(stack, heat):
    stack.changes(template=template())
    assert stack.run(template=trial(wait_secs=3), wait=False).outcome == "changed"
    heat.wait_for_event(stack.name, "it")
    assert stack.run(state="absent").outcome == "changed"
    assert stack.shown("id") is None


@ON_BOTH_ENGINES
def test_a_rollback_names_its_cause(stack):
    stack.changes(template=trial())
    result = stack.run(template=trial(fail=True), rollback=True)
    assert stack.shown("stack_status") == "ROLLBACK_COMPLETE"
    assert "because resource it failed" in result.outcome
    assert "Test Resource failed" in result.outcome


@on_setups("heat11")
def test_only_a_heat_older_than_the_oldest_gets_a_warning(stack, heat_proxy):
    def without_rocky(request):
        listed = json.loads(heat_proxy.forward(request).body)["template_versions"]
        older = [entry for entry in listed if "2018-08-31" not in entry["version"]]
        return Answer(200, json.dumps({"template_versions": older}).encode())

    assert "warnings" not in stack.run(True, template=template()).raw
    heat_proxy.inject("GET .*/template_versions", without_rocky)
    [warning] = stack.run(template=template()).raw["warnings"]
    assert "older than Heat 11" in warning


ROUNDS, RACERS = 20, 3


@pytest.mark.trial("setups")
@on_setups("", "mysql", "legacy")
def test_of_three_racing_tasks_none_succeeds_with_the_inputs_of_another(setup, stack):
    racing = echo(owner={}) | {"resources": trial(value={"get_param": "owner"})["resources"]}
    stack.changes(template=racing, parameters={"owner": "nobody"})

    def race(owner):
        return stack.run(template=racing, parameters={"owner": owner})

    losers = 0
    for number in range(ROUNDS):
        owners = [f"task-{racer}-of-round-{number}" for racer in range(RACERS)]
        with ThreadPoolExecutor(RACERS) as pool:
            results = dict(zip(owners, pool.map(race, owners), strict=True))
        winners = [owner for owner, result in results.items() if not result.failed]
        for owner in winners:
            assert results[owner].raw["outputs"] == {"owner": owner}
            assert results[owner].raw["stack"]["parameters"]["owner"] == owner
        for owner in results.keys() - winners:
            assert "someone else updated" in results[owner].message
        assert stack.outputs["owner"] in winners
        losers += RACERS - len(winners)
    # The legacy engine refuses a second update, so there the tasks take turns.
    assert losers or setup == "legacy", "the tasks never raced"
    print(f"{losers} of {ROUNDS * RACERS} tasks lost, and failed")
