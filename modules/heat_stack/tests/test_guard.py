"""Updates that lose something in a way that is easy to miss, on Heat's own types."""

import math

import pytest

from harness.guarded import BOTH, applies, keeps, loses, of, resource, steps
from harness.plans.observing import Snapshot
from harness.proxy import Answer
from harness.stack import held

SECRET = resource("Heat::RandomString")

pytestmark = pytest.mark.trial("guard", share=6)


def note(value):
    return resource("Heat::Value", value=value)


def group(member, count=1, **more):
    return resource("Heat::ResourceGroup", count=count, resource_def=member, **more)


def taking(parameter, **resources):
    """Return a nested template with one string parameter."""
    return of(**resources) | {"parameters": {parameter: {"type": "string", "default": "unset"}}}


def salted():
    return taking("salt", db=resource("Heat::RandomString", salt={"get_param": "salt"}))


def mark_unhealthy(stack, path):
    stack.heat.request("PATCH", Snapshot(stack).resources[path].url, {"mark_unhealthy": True})


def test_a_step_that_may_be_a_deletion_or_a_replacement_is_both(stack):
    def pool(count, salt, **more):
        return of(pool=group(resource("Heat::RandomString", salt=salt), count, **more))

    stack.changes(template=pool(3, "a"))
    smaller = pool(2, "b", removal_policies=[{"resource_list": ["1"]}])
    lost = {"pool/0": "replace", "pool/1": "delete", "pool/2": "replace"}
    loses(stack, lost, ["replace"], template=smaller)


def test_a_deletion_within_a_chain(stack, sandbox):
    given = {"salt": {"get_attr": ["source", "output"]}}
    args = {
        "template": of(
            source=resource("Heat::TestResource", value="a"),
            chain=resource(
                "Heat::ResourceChain", resources=["My::Link"], resource_properties=given
            ),
        ),
        "environment": {"resource_registry": {"My::Link": "link.yaml"}},
    }
    sandbox.write("link.yaml", salted())
    stack.changes(**args)
    sandbox.write("link.yaml", taking("salt"))
    loses(stack, {"chain/0/db": "delete"}, ["delete"], **args)


def test_a_rule_by_type_sees_the_type_that_a_resource_had(stack):
    def mapped(kind):
        return {"resource_registry": {"My::Db": f"OS::Heat::{kind}"}}

    rule = [{"type": "OS::Heat::RandomString"}]
    stack.changes(template=of(a=SECRET, b=resource("My::Db")), environment=mapped("RandomString"))
    rewritten = of(a=note("x"), b=resource("My::Db"))
    loses(stack, {"a": "replace"}, rule, template=rewritten, environment=mapped("RandomString"))
    loses(stack, {"b": "replace"}, rule, template=rewritten, environment=mapped("None"))


def test_a_rule_by_type_sees_through_the_clouds_registry(stack):
    alias = resource("Lab::Value", value="x")
    rule = [{"type": "OS::Heat::Value"}]
    stack.changes(template=of(db=alias, pool=group(alias)))
    loses(stack, {"pool/0": "delete"}, rule, template=of(db=alias, pool=group(alias, 0)))
    loses(stack, {"db": "delete"}, rule, template=of(pool=group(alias, 0)))


def test_a_rule_for_a_type_that_does_not_exist_gets_a_warning(stack):
    kinds = ["OS::Heat::RandomStrng", "OS::Trove::*", "Lab::Value", "db.yaml"]
    made = stack.changes(template=of(db=SECRET), prevent=[{"type": kind} for kind in kinds])
    [warning] = made.raw["warnings"]
    assert "OS::Heat::RandomStrng. The nearest is OS::Heat::RandomString." in warning


def test_except_lets_one_reviewed_step_through(stack):
    stack.changes(template=of(old=SECRET, db=SECRET))
    rule = [{"except": ["old"]}]
    stack.refuses("delete db", template=of(), prevent=rule)
    assert applies(stack, template=of(db=SECRET), prevent=rule)[1].lost == ["old"]


def test_a_nested_stack_that_lags_after_a_failed_update(stack, sandbox):
    def top(salt, fail):
        gate = resource("Heat::TestResource", value=salt, fail=fail)
        return of(gate=gate, app=resource("app.yaml", salt=salt) | {"depends_on": "gate"})

    sandbox.write("app.yaml", salted())
    stack.changes(template=top("a", False))
    assert stack.run(template=top("b", True)).failed
    lost = {"gate": "replace", "app/db": "replace"}
    loses(stack, lost, [{"name": "db"}], template=top("b", False))


def test_a_nested_stack_that_was_updated_on_its_own(stack, sandbox, heat):
    sandbox.write("app.yaml", salted())
    stack.changes(template=of(app=resource("app.yaml", salt="a"), note=note(1)))
    heat.update(Snapshot(stack).resources["app"].id, parameters={"salt": "b"})
    later = of(app=resource("app.yaml", salt="a"), note=note(2))
    loses(stack, {"app/db": "replace"}, template=later)


def test_a_nested_stack_that_was_updated_while_its_parent_was_still_busy(stack, sandbox, heat):
    # Heat's preview cannot judge a resource with a reference, so only the events show the update.
    seed = {"list_join": ["", [{"get_param": "salt"}, {"get_resource": "seed"}]]}
    sandbox.write(
        "app.yaml", taking("salt", seed=note(0), db=resource("Heat::RandomString", salt=seed))
    )
    waiting = held()["resources"]
    waiting["condition"]["depends_on"] = "app"

    def top(number):
        return of(app=resource("app.yaml", salt="a"), note=note(number), **waiting)

    stack.run(template=top(1), wait=False)
    heat.wait_for_event(stack.name, "condition")
    resources = f"/stacks/{stack.name}/{stack.shown('id')}/resources"
    app = heat.request("GET", f"{resources}/app")["resource"]["physical_resource_id"]
    heat.update(app, parameters={"salt": "b"})
    heat.request("POST", f"{resources}/handle/signal", {})
    assert heat.wait(stack.name)["stack_status"] == "CREATE_COMPLETE"
    loses(stack, {"app/db": "replace"}, template=top(2))


@pytest.mark.parametrize("fails_preview", [False, True])
def test_an_unhealthy_member(stack, sandbox, fails_preview):
    # The preview takes the attribute as null, and then finds no second item.
    item = {"str_split": [",", {"get_param": "list"}, int(fails_preview)]}
    sandbox.write("node.yaml", taking("list", disk=SECRET, item=note(item)))
    top = {
        "source": resource("Heat::TestResource", value="a,b"),
        "pool": group(resource("node.yaml", list={"get_attr": ["source", "output"]})),
    }
    stack.changes(template=of(**top, note=note(1)))
    harmless = keeps(stack, template=of(**top, note=note(2)))
    assert ("could not preview" in str(harmless.raw.get("warnings"))) == fails_preview

    mark_unhealthy(stack, "pool/0")
    lost = dict.fromkeys(["pool/0", "pool/0/disk", "pool/0/item"], "replace")
    loses(stack, lost, template=of(**top, note=note(3)))


def scaling(member, size):
    policy = {"min_in_service": size, "max_batch_size": 1}
    limits = {"min_size": size, "max_size": size + 1, "desired_capacity": size}
    return resource("Heat::AutoScalingGroup", resource=member, rolling_updates=policy, **limits)


def test_a_rolling_update_that_keeps_members_in_service_deletes_one(stack):
    stack.changes(template=of(pool=scaling(note("a"), 1)))
    member = next(path for path in Snapshot(stack).resources if path != "pool")
    loses(stack, {member: "delete"}, template=of(pool=scaling(note("b"), 1)))


def test_a_rolling_update_may_delete_a_member_under_its_new_policy(stack, sandbox):
    def top(salt, policy):
        db = resource("Heat::SoftwareConfig", config="x") | {"deletion_policy": policy}
        sandbox.write("member.yaml", taking("salt", db=db))
        return of(pool=scaling(resource("member.yaml", salt=salt), 2))

    stack.changes(template=top("a", "Retain"))
    changed = top("b", "Delete")
    stack.refuses("may delete", template=changed, prevent=[{"action": "delete", "name": "db"}])
    _, done = applies(stack, template=changed)
    assert any(path.endswith("/db") for path in done.lost)


@pytest.mark.parametrize("partial", [False, True])
def test_adopting_a_stack_starts_no_rolling_update(stack, sandbox, partial):
    text = resource("Heat::SoftwareConfig", config={"get_file": "member.yaml"})
    top = {"pool": scaling({"type": "member.yaml"}, 2), "text": text}
    sandbox.write("member.yaml", of(disk=SECRET))
    sandbox.write("top.yaml", of(**top, note=note(1)))
    made = sandbox.run("openstack", "--os-cloud=lab", "stack", "create", "-ttop.yaml", stack.name)
    assert stack.heat.wait(stack.name)["stack_status"] == "CREATE_COMPLETE", made.stderr

    sandbox.write("top.yaml", of(**top, note=note(2)))
    assert list(steps(keeps(stack, template="top.yaml", existing=partial))) == ["note"]
    stack.stays(template="top.yaml", existing=partial)


def test_adopting_a_stack_whose_hidden_parameter_is_the_same(stack, heat):
    top = salted()
    top["parameters"]["salt"]["hidden"] = True
    heat.create(stack.name, top, parameters={"salt": "first-s3cret"})
    refused = stack.refuses("replace db", template=top, parameters={"salt": "x"}, prevent=BOTH)
    assert "s3cret" not in refused.output
    assert steps(keeps(stack, template=top, parameters={"salt": "first-s3cret"})) == {}


def test_a_hidden_value_that_another_tool_changed(stack, heat):
    def args(text):
        salt = {"list_join": ["", [{"get_param": "salt"}, {"get_resource": "key"}]]}
        top = taking("salt", key=SECRET, db=resource("Heat::RandomString", salt=salt), n=note(text))
        top["parameters"]["salt"]["hidden"] = True
        return {"template": top, "parameters": {"salt": "first-s3cret"}}

    stack.changes(**args(1))
    for text in (2, 3):
        keeps(stack, **args(text))
    heat.update(stack.name, parameters={"salt": "second-s3cret"})
    loses(stack, {"db": "replace"}, **args(4))


def test_a_group_remembers_whom_it_removed_until_the_mode_is_update(stack):
    def pool(removed, mode):
        policies = [{"resource_list": removed}] if removed else []
        return of(pool=group(SECRET, 2, removal_policies=policies, removal_policies_mode=mode))

    stack.changes(template=pool([], "append"))
    loses(stack, {"pool/0": "delete"}, template=pool(["0"], "append"))
    keeps(stack, template=pool([], "append"))
    loses(stack, {"pool/2": "delete"}, template=pool([], "update"))


def test_the_resources_of_a_remote_stack(stack, sandbox):
    def top(salt):
        text = {"get_file": "app.yaml"}
        return of(app=resource("Heat::Stack", template=text, parameters={"salt": salt}))

    sandbox.write("app.yaml", salted())
    stack.changes(template=top("a"))
    keeps(stack, template=top("a") | {"description": "The same resources."})
    loses(stack, {"app/db": "replace"}, template=top("b"))
    sandbox.write("app.yaml", taking("salt"))
    loses(stack, {"app/db": "delete"}, template=top("b"))


def test_null_for_a_nested_parameter_is_not_its_default(stack, sandbox):
    top = of(pool=group({"type": "middle.yaml"}))
    sandbox.write("app.yaml", salted())
    sandbox.write("middle.yaml", of(app=resource("app.yaml")))
    stack.changes(template=top)
    sandbox.write("middle.yaml", of(app=resource("app.yaml", salt=None)))
    loses(stack, {"pool/0/app/db": "replace"}, template=top)


def test_repeat_follows_the_order_of_keys(stack):
    def top(keys):
        listed = {"repeat": {"for_each": {"%k%": dict.fromkeys(keys, 1)}, "template": "%k%"}}
        config = resource(
            "Heat::StructuredConfig", config={"k": {"get_resource": "k"}, "l": listed}
        )
        return of(k=SECRET, config=config, note=note(keys))

    stack.changes(template=top("ab"))
    loses(stack, {"config": "replace"}, template=top("ba"))


def test_an_input_with_replace_on_change(stack, sandbox):
    def top(values):
        inputs = [{"name": "key", "replace_on_change": True}, {"name": "other"}]
        deployment = resource(
            "Heat::SoftwareDeployment",
            config={"get_param": "config"},
            server="server-1",
            signal_transport="NO_SIGNAL",
            input_values=values,
        )
        sandbox.write("app.yaml", taking("config", deployment=deployment))
        return of(
            config=resource("Heat::SoftwareConfig", config="x", inputs=inputs),
            app=resource("app.yaml", config={"get_resource": "config"}),
        )

    stack.changes(template=top({"key": "a", "other": "a"}))
    keeps(stack, template=top({"key": "a", "other": "b"}))
    loses(stack, {"app/deployment": "replace"}, template=top({"key": "b", "other": "b"}))


@pytest.mark.parametrize("args", [{"template": of(note=note(3))}, {"state": "absent"}])
def test_an_update_that_ends_between_the_plan_and_the_write_is_seen(stack, heat, heat_proxy, args):
    heat.create(stack.name, of(note=note(1)))
    heat.update(stack.name, template=of(note=note(2)))

    def interfere(request):
        heat.update(stack.name, template=of(note=note(2), db=SECRET))
        return heat_proxy.forward(request)

    heat_proxy.inject("GET .*/events.*limit=1", interfere)
    result = stack.run(**args, prevent=[{"name": "db"}])

    assert "delete db" in result.outcome and not result.changed
    assert "db" in Snapshot(stack).resources


def test_a_preview_that_fails_widens_the_plan(stack, heat_proxy):
    stack.changes(template=of(note=note(1)))
    heat_proxy.inject("PUT .*/preview", Answer(500, b"{}"), times=math.inf)
    heat_proxy.requests.clear()

    refused = stack.run(template=of(note=note(2)), prevent=BOTH)

    assert "may replace note" in refused.outcome and "preview, which failed" in refused.message
    assert sum("/preview" in request.path for request in heat_proxy.requests) == 2


def test_check_mode_tells_an_invalid_template_from_one_that_confuses_the_preview(stack):
    def top(text, **more):
        digest = {"digest": ["md5", {"get_attr": ["source", "output"]}]}
        source = resource("Heat::TestResource", value="a")
        return of(source=source, note=note(text) | {"metadata": {"x": digest}}, **more)

    stack.changes(template=top("a"))
    assert "could not preview" in str(
        stack.changes(template=top("b"), prevent=BOTH).raw["warnings"]
    )
    stack.refuses("Unknown Property", template=top("b", bad=resource("Heat::Value", novel=1)))


def test_restricted_actions_are_foreseen(stack, heat):
    restricted = {"resource_registry": {"resources": {"db": {"restricted_actions": "replace"}}}}
    stack.changes(template=of(db=SECRET), environment=restricted)
    longer = of(db=resource("Heat::RandomString", length=40))
    stack.refuses("sure to fail", template=longer, environment=restricted)
    assert heat.update(stack.name, template=longer)["stack_status"] == "UPDATE_FAILED"
