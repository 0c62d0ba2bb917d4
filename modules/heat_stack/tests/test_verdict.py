"""What is a change, and what is none."""

import json
import math

from harness.proxy import Answer
from harness.stack import echo, template

TWO = echo(a={}, b={"default": "x"})


def test_an_update_keeps_the_parameters_that_did_not_change(stack):
    stack.changes(template=TWO, parameters={"a": 1, "b": "y"})
    for check in (False, True):
        repeat = stack.stays(template=TWO, parameters={"a": 1, "b": "y"}, check=check)
        assert repeat.raw["outputs"] == {"a": "1", "b": "y"}
    stack.changes(template=TWO, parameters={"a": 2, "b": "y"})
    assert stack.outputs == {"a": "2", "b": "y"}


def test_spelling_and_timeout_are_no_change(stack):
    stack.changes(template=echo(n={"type": "number"}), parameters={"n": 5})
    respelled = """# A comment.
outputs: {n: {value: {get_param: n}}}
parameters: {n: {type: number}}
heat_template_version: 2018-08-31
"""
    stack.stays(template_content=respelled, environment=[{"parameters": {"n": "5"}}], timeout=600)


def test_tags_count_when_given_and_are_kept_when_not(stack):
    stack.changes(template=TWO, parameters={"a": 1})
    stack.changes(template=TWO, parameters={"a": 1}, tags="one,two")
    stack.stays(template=TWO, parameters={"a": 1}, tag=["two", "one"])
    stack.changes(template=TWO, parameters={"a": 2})
    assert sorted(stack.shown("tags")) == ["one", "two"]
    stack.changes(template=TWO, parameters={"a": 2}, tags=[])
    assert not stack.shown("tags")
    stack.stays(template=TWO, parameters={"a": 2}, tags="")


def test_rollback_counts_when_given_and_is_kept_when_not(stack):
    stack.changes(template=TWO, parameters={"a": 1}, rollback=True)
    stack.changes(template=TWO, parameters={"a": 2})
    assert stack.shown("disable_rollback") is False
    stack.changes(template=TWO, parameters={"a": 2}, rollback=False)
    assert stack.shown("disable_rollback") is True


def test_force_and_converge_update_regardless(stack, heat_proxy):
    stack.changes(template=template())
    stack.changes(template=template(), force=True)
    stack.changes(template=template(), converge=True)
    updates = [r for r in heat_proxy.requests if r.method == "PUT" and "preview" not in r.path]
    assert [json.loads(update.body)["converge"] for update in updates] == [False, True]


def test_a_partial_update_keeps_what_it_does_not_give(stack):
    stack.changes(template=TWO, parameters={"a": 1, "b": "y"}, tags="kept")
    stack.stays(existing=True, parameters={"a": 1})
    stack.changes(existing=True, parameters={"a": 2})
    assert (stack.outputs, stack.shown("tags")) == ({"a": "2", "b": "y"}, ["kept"])
    stack.changes(existing=True, clear_parameters=["b"])
    stack.stays(existing=True, clear_parameters=["b"])
    assert stack.outputs == {"a": "2", "b": "x"}
    stack.changes(existing=True, template=echo(a={}), tags=[])
    stack.stays(existing=True, template=echo(a={}), tags=[])
    assert stack.outputs == {"a": "2"}
    stack.refuses('unknown parameter "aa"; did you mean "a"', existing=True, parameters={"aa": 1})


def test_a_mapping_of_the_clouds_own_is_no_change_but_a_dropped_one_is(stack):
    aliased = template(resources={"r": {"type": "Lab::Value", "properties": {"value": 1}}})
    stack.changes(template=aliased)
    stack.stays(template=aliased)
    own = [{"resource_registry": {"Lab::Value": "OS::Heat::None"}}]
    stack.changes(template=aliased, environment=own)
    stack.stays(template=aliased, environment=own)
    stack.changes(template=aliased)


def test_check_mode_fails_where_heat_would_refuse(stack):
    stack.refuses("No::Such", template=template(resources={"r": {"type": "No::Such"}}))
    stack.refuses("(a) was not provided", template=TWO)
    fixed = echo(a={"immutable": True})
    stack.changes(template=fixed, parameters={"a": 1})
    stack.refuses("immutable", template=fixed, parameters={"a": 2})


def test_a_stack_may_be_named_like_one_of_heats_paths(stack, heat):
    stack.name = "detail"
    try:
        assert stack.run(template=template()).outcome == "changed"
        assert stack.run(template=template()).outcome == "ok"
    finally:
        assert stack.run(state="absent").outcome == "changed"
    assert heat.request("GET", "/stacks?name=detail")["stacks"] == []


def test_a_404_that_is_not_heats_does_not_mean_absent(stack, heat_proxy):
    stack.changes(template=template())
    heat_proxy.inject("GET", Answer(404, b"<h1>Not Found</h1>"), times=math.inf)
    stack.refuses("HTTP 404", state="absent")


def test_times_are_taken_in_any_form(stack, heat_proxy):
    stack.changes(template=template())
    for created in ("2020-01-02T03:04:05Z", "2020-01-02T03:04:05"):

        def with_time(request, created=created):
            shown = json.loads(heat_proxy.forward(request).body)
            shown["stack"].update(creation_time=created, updated_time=None)
            return Answer(200, json.dumps(shown).encode())

        heat_proxy.inject("resolve_outputs", with_time)
        found = stack.stays(template=template()).raw["stack"]
        assert (found["created_at"], found["updated_at"]) == (created, None)


def test_a_misspelt_parameter_is_refused_even_where_heat_would_pass_over_it(stack):
    stack.changes(template=TWO, parameters={"a": 1, "b": None})
    stack.refuses('did you mean "b"', existing=True, clear_parameters=["bb"])
    stack.refuses('did you mean "b"', template=TWO, parameters={"a": 1, "bb": None})
