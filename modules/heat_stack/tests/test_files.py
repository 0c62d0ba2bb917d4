"""Finding a template's files, wherever they are."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness.stack import template

SCRIPT = "#!/bin/sh\r\n\techo: [not {yaml\n"


@pytest.fixture
def tree(sandbox):
    """A template that reaches down, across and up, by each kind of reference."""

    def passing_on(resource, *attribute):
        output = {"value": {"get_attr": ["r", *attribute]}}
        return template(resources={"r": resource}, outputs={"it": output})

    group = {"count": 1, "resource_def": {"type": "../lib/b.yaml"}}
    sandbox.write("site/top.yaml", passing_on({"type": "sub/a.yaml"}, "it"))
    sandbox.write(
        "site/sub/a.yaml",
        passing_on({"type": "OS::Heat::ResourceGroup", "properties": group}, "resource.0.it"),
    )
    sandbox.write("site/lib/b.yaml", passing_on({"type": "My::Leaf"}, "it"))
    sandbox.write("site/envs/env.yaml", {"resource_registry": {"My::Leaf": "leaves/leaf.yaml"}})
    leaf = template(outputs={"it": {"value": {"get_file": "../run.sh"}}})
    sandbox.write("site/envs/leaves/leaf.yaml", leaf)
    sandbox.write("site/envs/run.sh", SCRIPT)
    return lambda root: {"template": f"{root}/top.yaml", "environment": f"{root}/envs/env.yaml"}


@pytest.fixture
def web(sandbox):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=sandbox.root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_references_resolve_against_the_file_that_names_them(stack, heat, sandbox, tree, web):
    stack.changes(**tree("site"))
    assert stack.outputs == {"it": SCRIPT}
    assert sorted(heat.files(stack.name)) == [
        "leaves/leaf.yaml",
        "lib/b.yaml",
        "run.sh",
        "sub/a.yaml",
    ]

    moved = (sandbox.root / "site").rename(sandbox.root / "moved")
    stack.stays(**tree(moved))
    stack.stays(**tree(f"{web}/moved"))

    sandbox.write("moved/envs/run.sh", "new")
    assert stack.changes(**tree(f"{web}/moved")).diff["after"] == {"files": {"run.sh": "new"}}
    assert stack.outputs == {"it": "new"}


def test_a_template_from_the_web_cannot_read_local_files(stack, sandbox, web):
    local = sandbox.write("private.txt", "private").as_uri()
    sandbox.write("top.yaml", template(outputs={"it": {"value": {"get_file": local}}}))
    stack.refuses("may only refer to the web", template=f"{web}/top.yaml")
    stack.refuses("HTTP 404", template=f"{web}/absent.yaml")


def test_an_inline_template_needs_no_environment(stack, sandbox):
    text = "heat_template_version: 2018-08-31\n"
    stack.changes(template_content=text)
    for empty in ([], "", {}, [str(sandbox.write("empty.yaml", "# Nothing yet.\n"))]):
        stack.stays(template_content=text, environment=empty)
    stack.refuses("(inline): line 2", template_content=text + "a: b: c\n")


def test_cloudformation_in_json(stack, sandbox):
    sandbox.write(
        "stack.template",
        '{\n\t"AWSTemplateFormatVersion": "2010-09-09",\n'
        '\t"Parameters": {"N": {"Type": "Number"}, "Key": {"Type": "String", "NoEcho": "true"}},\n'
        '\t"Outputs": {"N": {"Value": {"Ref": "N"}}}\n}',
    )
    made = stack.changes(template="stack.template", parameters={"N": 5, "Key": "first-s3cret"})
    assert "s3cret" not in made.output
    stack.stays(template="stack.template", parameters={"N": "5", "Key": "first-s3cret"})
    stack.changes(template="stack.template", parameters={"N": "5", "Key": "second-s3cret"})
    assert stack.outputs == {"N": 5}
