"""Hidden parameters: a new value is a change, the same one is not, and neither shows."""

import json

from harness.stack import echo, template, trial

OLD, NEW = "first-s3cret", "second-s3cret"
LOCKED = template(parameters={name: {"type": "string", "hidden": True} for name in ("a", "b")})


def test_a_rotated_value_is_a_change_and_the_diff_says_which(stack, heat):
    stack.changes(template=LOCKED, parameters={"a": OLD, "b": OLD})
    stack.stays(template=LOCKED, parameters={"b": OLD, "a": OLD})

    rotated = stack.changes(template=LOCKED, parameters={"a": OLD, "b": NEW})

    assert rotated.diff["after"] == {"parameters": {"a": "******", "b": "****** (changed)"}}
    assert "s3cret" not in rotated.output + json.dumps(heat.files(stack.name))
    stack.stays(template=LOCKED, parameters={"a": OLD, "b": NEW})
    stack.changes(template=LOCKED, parameters={"a": OLD, "b": "******"})


def test_a_stack_without_a_digest_gets_one_update(stack, heat):
    args = {"template": LOCKED, "parameters": {"a": OLD, "b": OLD}}
    heat.create(stack.name, **args)
    stack.stays(**args, hidden_parameters="ignore")
    assert "no digest" in stack.changes(**args).message
    stack.stays(**args)


def test_a_write_that_ignores_them_leaves_no_stale_digest(stack):
    shown = echo(a={"hidden": True}, plain={"default": ""})
    stack.changes(template=shown, parameters={"a": OLD})
    for partial in (False, True):
        given = {"a": NEW, "plain": "moved"}
        stack.changes(
            template=shown, parameters=given, hidden_parameters="ignore", existing=partial
        )
        assert stack.outputs["a"] == NEW
        stack.changes(template=shown, parameters={"a": OLD, "plain": "moved"})
        assert stack.outputs["a"] == OLD
        stack.changes(template=shown, parameters={"a": OLD})


def test_a_partial_update_keeps_the_other_digests(stack):
    stack.changes(template=LOCKED, parameters={"a": OLD, "b": OLD})
    stack.stays(existing=True, parameters={"b": OLD})
    assert NEW not in stack.changes(existing=True, parameters={"b": NEW}).output
    stack.stays(template=LOCKED, parameters={"a": OLD, "b": NEW})
    stack.changes(template=LOCKED, parameters={"a": OLD, "b": OLD})


def test_a_default_that_only_a_nested_template_hides(stack, sandbox):
    sandbox.write("child.yaml", template(parameters={"key": {"type": "json", "hidden": True}}))
    top = template(resources={"child": {"type": "child.yaml"}})

    def given(key):
        return {"template": top, "environment": {"parameter_defaults": {"key": key}}}

    stack.changes(**given({"k": OLD}))
    stack.stays(**given(json.dumps({"k": OLD})))
    assert "s3cret" not in stack.changes(**given({"k": NEW})).output


def test_a_value_that_heat_echoes_is_masked(stack):
    size = {"type": "number", "hidden": True}
    refused = stack.refuses("******", template=echo(a=size), parameters={"a": OLD})
    assert OLD not in refused.output

    typed = {"value": {"get_attr": ["text", "value"]}, "type": "number"}
    failing = template(
        parameters={"a": {"type": "string", "hidden": True}},
        resources={
            "text": {"type": "OS::Heat::Value", "properties": {"value": {"get_param": "a"}}},
            "number": {"type": "OS::Heat::Value", "properties": typed},
        },
    )
    failed = stack.run(template=failing, parameters={"a": OLD})
    assert OLD in stack.shown("stack_status_reason")
    assert failed.failed and OLD not in failed.output

    repaired = stack.changes(
        template=template(parameters=failing["parameters"]), parameters={"a": NEW}
    )
    assert "s3cret" not in repaired.output


def test_what_may_be_a_secret_is_not_shown(stack):
    shared = {"parameter_defaults": {"for_another_stack": OLD}}
    results = [
        stack.run(template=template(), environment=shared, check=True),
        stack.refuses("give it as a mapping", template=LOCKED, environment=f"parameters: {OLD}"),
        stack.refuses("a needs a space", template=LOCKED, parameters={f"a:{OLD}": None}),
    ]
    assert "for_another_stack" in results[0].output
    assert all(OLD not in result.output for result in results)


def test_an_overridden_default_does_not_mask_other_values(stack):
    usual = echo(a={"hidden": True, "default": "postgres"}, image={})
    made = stack.changes(template=usual, parameters={"a": OLD, "image": "postgres-15"})
    assert made.raw["stack"]["parameters"]["image"] == "postgres-15"


def test_a_null_in_parameter_defaults_converges(stack):
    hidden = echo(password={"hidden": True, "default": "the default"})
    null, given = ({"parameter_defaults": {"password": value}} for value in (None, "a value"))
    for environment in (null, given, null):
        stack.changes(template=hidden, environment=[environment])
        stack.stays(template=hidden, environment=[environment])
        assert (stack.outputs["password"] == "a value") == (environment is given)


def test_one_of_a_hundred_hidden_values_changes(stack, heat):
    values = {f"p{i}": f"secret number {i}" for i in range(100)}
    hidden = echo(**{name: {"hidden": True} for name in values})
    stack.changes(template=hidden, parameters=values)
    assert heat.files(stack.name)["tenon:hidden-parameters"].startswith('{"format": 2,')

    stack.changes(existing=True, parameters={"p7": "another secret"})
    stack.stays(existing=True, parameters={"p7": "another secret"})
    stack.stays(template=hidden, parameters=values | {"p7": "another secret"})
    stack.changes(template=hidden, parameters=values)
    assert stack.outputs == values


def test_a_hidden_value_that_heat_quotes_in_lower_case_is_masked(stack):
    through = {"type": "OS::Heat::Value", "properties": {"value": {"get_param": "pw"}}}
    failing = trial(fail={"get_attr": ["through", "value"]})
    failing["resources"]["through"] = through
    failing["parameters"] = {"pw": {"type": "string", "hidden": True}}
    result = stack.run(template=failing, parameters={"pw": "Zq8xK2mW7vRt9LpB"})
    assert "zq8xk2mw7vrt9lpb" in stack.shown("stack_status_reason")
    assert "not a valid boolean" in result.outcome and "zq8xk2" not in result.output
