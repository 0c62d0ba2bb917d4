"""A plan's id, expect_plan, and the summary for a reviewer."""

import json

import pytest
from markdown_it import MarkdownIt

from harness import lab
from harness.stack import echo, template

HIDDEN = echo(size={}, password={"hidden": True})


def test_an_id_depends_on_no_folder_and_no_hidden_value(stack, sandbox):
    def planned(folder, size="2", password="second-password"):
        sandbox.write(f"{folder}/parts/data.txt", "data")
        file = sandbox.write(
            f"{folder}/top.yaml",
            HIDDEN | {"outputs": {"a": {"value": {"get_file": "parts/data.txt"}}}},
        )
        args = {"template": str(file), "parameters": {"size": size, "password": password}}
        return args, stack.run(check=True, **args).raw["plan"]["id"]

    stack.changes(**planned("first", "1", "first-password")[0])
    args, reviewed = planned("review")
    assert planned("elsewhere/deeper", password="third-password")[1] == reviewed
    assert planned("review", password="first-password")[1] != reviewed
    stack.refuses("the inputs differ", **planned("review", size="3")[0], expect_plan=reviewed)

    assert stack.changes(**args, expect_plan=reviewed).raw["plan"]["id"] == reviewed
    stack.stays(**args, expect_plan=reviewed)
    stack.changes(**planned("first", "1", "first-password")[0])
    stack.refuses("has changed since", **args, expect_plan=reviewed)


def test_a_saved_plan_says_what_moved(stack, heat):
    resources = {"key": {"type": "OS::Heat::RandomString"}}
    args = {"template": echo(a={}, b={}) | {"resources": resources}}
    stack.changes(**args, parameters={"a": "1", "b": "1"})
    unchanged = stack.run(check=True, **args, parameters={"a": "1", "b": "1"}).raw
    unknown = {"a": "2", "b": "<(known after apply: tenon x.y)>"}
    args["expect_plan"] = json.dumps(stack.run(check=True, **args, parameters=unknown).raw["plan"])

    stack.refuses("inputs differ: parameters.a;", **args, parameters={"a": "3", "b": "<2>"})
    stack.refuses("inputs differ: parameters.b;", **args, parameters={"a": "2", "b": "2"})
    stack.refuses("the action is delete, and was update", **args, state="absent")
    args["parameters"] = {"a": "2", "b": "<2>"}
    stack.refuses("the action is update, and was none", **args | {"expect_plan": unchanged})
    stack.refuses("has nothing for stack", **args | {"expect_plan": {}})
    stack.refuses("it is empty", **args | {"expect_plan": ""})

    key = f"/stacks/{stack.name}/{stack.shown('id')}/resources/key"
    heat.request("PATCH", key, {"mark_unhealthy": True})
    stack.refuses("steps were not in it: replace key", **args)
    heat.request("PATCH", key, {"mark_unhealthy": False})
    stack.changes(**args)


def tokens(markdown):
    parsed = MarkdownIt("commonmark").enable("table").parse(markdown)
    return [child for token in parsed for child in token.children or [token]]


@pytest.mark.trial("environments")
@pytest.mark.parametrize("release", ["tools", "oldest", "newest"])
def test_the_callbacks_summary(release, ansible, sandbox, heat, kube):
    sandbox.env["PATH"] = f"{lab.LAB / release / 'bin'}:{sandbox.env['PATH']}"
    ansible.env["ANSIBLE_CALLBACKS_ENABLED"] = "tenon.cloud.plan"
    awkward = "a|b `c` <img src=x> [d](e) @all \\| **f**"
    old, new, hidden = heat.new_name(), heat.new_name(), heat.new_name()
    heat.create(old, template(resources={awkward: {"type": "OS::Heat::None"}}))
    kube.create("secrets", {"metadata": {"name": "old"}})
    added = template(description="```\n# Title", resources={"zulu": {"type": "OS::Heat::None"}})
    tasks = [
        {"name": awkward, "tenon.cloud.heat_stack": {"name": new, "template": added}},
        {"tenon.cloud.heat_stack": {"name": "{{ item }}", "template": template()}, "loop": [old]},
        {"tenon.cloud.heat_stack": {"name": hidden, "template": template()}, "no_log": True},
        {"tenon.cloud.oc_secret": {"name": "old", "namespace": kube.namespace, "state": "absent"}},
        {"tenon.cloud.oc_secret": {"name": "a", "namespace": "none", "data": {"a": "unseen"}}},
        {"debug": {"msg": "not Tenon's"}},
        {"tenon.cloud.heat_stack": {"name": new}},
    ]

    results = ansible.tasks(tasks, "--check", "--diff")

    page = (sandbox.root / "tenon-plan.md").read_text()
    saved = (sandbox.root / "tenon-plan.json").read_text()
    spans = [token.content for token in tokens(page) if token.type == "code_inline"]
    assert spans[:3] == [old, awkward, "OS::Heat::None"] and spans.count(awkward) == 3
    prose = "".join(token.content for token in tokens(page) if token.type == "text")
    assert "@all" not in prose and "Title" not in prose and "The run failed" in prose
    assert (
        "**2 to delete, 1 to replace" in page and "5 changed, 0 ok, 0 skipped, **1 failed" in page
    )
    assert "A real run fails unless" in page
    assert [word for word in (hidden, "unseen", "not Tenon") if word in page + saved] == []
    assert "+resources:\n+  zulu:\n+    type: OS::Heat::None" in results[0].output

    ansible.tasks(tasks[3:4])
    assert (sandbox.root / "tenon-plan.json").read_text() == saved
    assert "was deleted" in (sandbox.root / "tenon-plan.md").read_text()


def test_markdown_on_the_command_line(sandbox, heat):
    name = heat.new_name()
    heat.create(name, template(resources={"disk": {"type": "OS::Heat::None"}}))
    args = {"stacks": [{"name": name, "template": template()}], "prevent": ["delete"]}
    command = ("tenon", "heat_stacks", "--check", "--format", "markdown")
    done = sandbox.run(*command, stdin=json.dumps(args))
    assert done.returncode == 1
    assert done.stdout.index(f"| delete | `{name}` | `disk` |") < done.stdout.index(
        "prevent forbids"
    )
