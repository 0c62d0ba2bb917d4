"""Tenon takes the files that the `openstack` client and Heat take, with the same meaning."""

import shutil
from pathlib import Path

import pytest
import yaml

from harness import manual
from harness.stack import template

INPUTS = Path(__file__).parent / "inputs"
OUTPUT = "heat_template_version: 2018-08-31\noutputs:\n  o:\n    value: "
SPARE = {"template": "t.yaml", "environment": "env.yaml"}
SPARE_FAULT = "spare.yaml: line 6: did not find expected key"


@pytest.fixture
def client(sandbox, heat):
    """Create a stack with the client, and return its name, or else what the client said."""

    def create(*flags):
        name = heat.new_name()
        done = sandbox.run("openstack", "stack", "create", *flags, name)
        if done.returncode != 0:
            return done.stderr
        assert heat.wait(name)["stack_status"] == "CREATE_COMPLETE"
        return name

    return create


@pytest.fixture
def reads_as_heat(stack, heat, sandbox):
    """Check that Heat's own reading of a text, and Tenon's, both give the output `wanted`."""

    def check(text, wanted):
        stack.changes(template=str(sandbox.write("t.yaml", text)))
        heats = heat.new_name()
        heat.create(heats, text)
        assert stack.outputs == heat.outputs(heats) == {"o": wanted}
        assert stack.run(name=heats, template="t.yaml").outcome == "ok"

    return check


@pytest.fixture
def spare(sandbox):
    shutil.copytree(INPUTS / "unused-registry-entry", sandbox.root, dirs_exist_ok=True)


def test_an_escaped_slash(reads_as_heat):
    reads_as_heat((INPUTS / "escaped-slash.yaml").read_text(), "a/b")


def test_a_question_mark_inside_braces(reads_as_heat):
    reads_as_heat((INPUTS / "question-mark.yaml").read_text(), "/login?next=home")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("{list_join: [-, [a, b]]}\n", "a-b"),
        ("'a'# Note.\n", "a"),
        ("{\n  a: 1}\n", {"a": 1}),
        ("\ta\t# Note.\n", "a"),
        ("|+\n      a\n  ", "a\n"),
    ],
)
def test_forms_that_yaml_parsers_disagree_on(reads_as_heat, text, wanted):
    reads_as_heat(OUTPUT + text, wanted)


def test_tabs_around_a_template(stack, sandbox, client):
    sandbox.write("t.yaml", "\t\n" + OUTPUT + "a\n\t\n\t")
    assert stack.run(name=client("-tt.yaml"), template="t.yaml").outcome == "ok"


@pytest.mark.parametrize("text", [None, "# No heat_template_version yet.\na: 1\n", ""])
def test_a_broken_file_that_nothing_uses_is_a_warning(stack, sandbox, spare, client, text):
    if text is not None:
        sandbox.write("spare.yaml", text)
    fault = SPARE_FAULT if text is None else "spare.yaml: no format version"

    adopted = stack.run(name=client("-tt.yaml", "-eenv.yaml"), **SPARE)
    assert adopted.outcome == "ok"
    for result in (adopted, stack.changes(**SPARE), stack.stays(**SPARE)):
        [warning] = result.raw["warnings"]
        assert "No resource uses" in warning and fault in warning


def test_a_broken_file_that_is_or_may_be_used_fails(stack, sandbox, spare, client):
    stack.changes(**SPARE)
    stack.refuses(SPARE_FAULT, environment="env.yaml", existing=True)

    member = {"resource_def": {"type": {"list_join": ["::", ["My", "Spare"]]}}}
    for resource in (
        {"type": "My::Spare"},
        {"type": "OS::Heat::ResourceGroup", "properties": member},
    ):
        sandbox.write("t.yaml", template(resources={"a": resource}))
        assert "Error parsing template" in client("-tt.yaml", "-eenv.yaml")
        stack.refuses(SPARE_FAULT, **SPARE)


def test_a_missing_file_fails_though_nothing_uses_it(stack, sandbox, spare, client):
    (sandbox.root / "spare.yaml").unlink()
    assert "Could not fetch contents" in client("-tt.yaml", "-eenv.yaml")
    stack.refuses("spare.yaml: no such file", **SPARE)


def test_a_percent_encoded_reference(stack, heat, sandbox, client, ansible):
    sandbox.write("t.yaml", OUTPUT + "{get_file: a%20b/d.txt}\n")
    sandbox.write("a b/d.txt", "decoded")
    clients = client("-tt.yaml")
    stack.changes(template="t.yaml")
    assert stack.outputs == heat.outputs(clients) == {"o": "decoded"}
    task = {"name": clients, "cloud": "lab", "template": "t.yaml", "files_from": "controller"}
    assert ansible.run("heat_stack", task).outcome == "ok"

    sandbox.write("a%20b/d.txt", "literal")
    stack.changes(template="t.yaml")
    assert (stack.outputs, heat.outputs(client("-tt.yaml"))) == ({"o": "literal"}, {"o": "decoded"})


def test_references_start_beside_a_link_and_not_its_target(stack, heat, sandbox, client):
    target = sandbox.write("target/t.yaml", OUTPUT + "{get_file: d.txt}\n")
    sandbox.write("target/d.txt", "beside the target")
    sandbox.write("d.txt", "beside the link")
    (sandbox.root / "t.yaml").symlink_to(target)
    clients = client("-tt.yaml")
    stack.changes(template="t.yaml")

    assert heat.outputs(clients) == {"o": "beside the target"}
    assert stack.outputs == {"o": "beside the link"}
    assert stack.run(name=clients, template=str(target)).outcome == "ok"


@pytest.fixture
def jinja(sandbox):
    """A template, an environment and a nested template that each hold Jinja."""
    loop = "{% for name in names %}\n  {{ name }}: {type: node.yaml}\n{% endfor %}\n"
    top = "parameters: {size: {type: number}}\nresources:\n" + loop
    sandbox.write("web.yaml.j2", "heat_template_version: 2018-08-31\n" + top)
    sandbox.write("env.yaml.j2", "parameters:\n  size: {{ names | length }}\n")
    sandbox.write("node.yaml.j2", OUTPUT + "{{ names | first }}\n")


def test_jinja_is_named_with_the_way_to_render_it(stack, sandbox, jinja, client):
    assert "Error parsing template" in client("-tweb.yaml.j2")
    shutil.copy(sandbox.root / "node.yaml.j2", sandbox.root / "node.yaml")
    nesting = template(resources={"a": {"type": "node.yaml"}})
    for args, words in (
        (
            {"template": "web.yaml.j2"},
            ["web.yaml.j2: line 4", "template_content", "renderer: jinja"],
        ),
        ({"template": template(), "environment": "env.yaml.j2"}, ["from_yaml", "template_context"]),
        ({"template": nesting}, ["node.yaml: line 4", "option files", "slsutil.renderer"]),
    ):
        message = stack.refuses("Jinja template", **args).message
        assert [word for word in words if word not in message] == []


def test_the_manuals_ways_to_render_jinja_give_one_stack(heat, sandbox, jinja, ansible, salt):
    name = heat.new_name()
    tasks = manual.example("docs/files.md", "lookup('template', 'web.yaml.j2')")
    [made] = ansible.tasks(yaml.safe_load(tasks.replace("name: web\n", f"name: {name}\n")))
    states = manual.example("docs/files.md", "slsutil.renderer")
    sandbox.write("web.sls", states.replace("\nweb:", f"\n{name}:"))
    [repeated] = salt.apply("web")

    assert (made.outcome, repeated.outcome) == ("changed", "ok")
    assert {resource["resource_name"] for resource in heat.resources(name)} == {"a", "b"}
    assert heat.show(name)["parameters"]["size"] == "2"
