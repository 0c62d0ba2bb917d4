"""What the extension adds to the binary: salt:// files, test mode, settings and failures."""

import base64
import json

import pytest

from harness import lab, salt_master
from harness.salt import state

SECRET = "marker-Vq39-in-a-file"


def saying(text):
    return {"heat_template_version": "2018-08-31", "outputs": {"says": {"value": text}}}


def deployed(name, template="salt://stack.yaml", **arguments):
    return state("heat.deployed", name=name, cloud="lab", template=template, **arguments)


def write_nested_stack(sandbox, root, word):
    top = saying({"get_attr": ["child", "says"]})
    top["resources"] = {"child": {"type": "lib/child.yaml"}}
    sandbox.write(f"{root}/web/stack.yaml", top)
    sandbox.write(f"{root}/web/lib/child.yaml", saying({"get_file": "../../data/a word.txt"}))
    sandbox.write(f"{root}/data/a word.txt", word)


def use_stand_in(salt, sandbox, script):
    """Replace the binary, to show what the real one cannot be made to do or say."""
    program = sandbox.write("stand-in", script)
    program.chmod(0o755)
    salt.config["tenon.binary"] = str(program)


def test_nested_references_stay_in_their_saltenv(salt, heat, sandbox):
    for saltenv in ("base", "dev", "prod"):
        write_nested_stack(sandbox, saltenv, saltenv)
        salt.config["file_roots"][saltenv] = [str(sandbox.root / saltenv)]
    own, by_argument, by_url = (heat.new_name() for _ in range(3))
    states = {
        "own": deployed(own, "salt://web/stack.yaml"),
        "by argument": deployed(by_argument, "salt://web/stack.yaml", saltenv="base"),
        "by url": deployed(by_url, "salt://web/stack.yaml?saltenv=prod"),
        "missing": deployed(heat.new_name(), "salt://web/missing.yaml"),
    }
    sandbox.write("dev/stacks.sls", states)

    *made, missing = salt.apply("stacks", "saltenv=dev")

    assert [result.outcome for result in made] == ["changed"] * 3
    said = [heat.outputs(name)["says"] for name in (own, by_argument, by_url)]
    assert said == ["dev", "base", "prod"]
    assert missing.failed
    assert "salt://web/missing.yaml" in missing.message


def test_files_from_a_master_reach_neither_disk_nor_log(salt, heat, sandbox):
    # Not an output, because outputs are returned, and Salt keeps what a state returns.
    holder = {"type": "OS::Heat::Value", "properties": {"value": {"get_file": "secret.txt"}}}
    sandbox.write("roots/web/stack.yaml", {**saying("hello"), "resources": {"holder": holder}})
    sandbox.write("roots/web/secret.txt", SECRET)
    salt.config["file_roots"] = {"base": [str(sandbox.root / "roots")]}
    name = heat.new_name()
    states = {
        "found": deployed(name, "salt://web/stack.yaml"),
        "missing": deployed(heat.new_name(), "salt://web/missing.yaml"),
        "forked": deployed(heat.new_name(), "salt://web/stack.yaml", parallel=True),
        "beside it": deployed(name, "salt://web/stack.yaml", update=True),
    }
    sandbox.write("roots/stacks.sls", states)

    with salt_master.serving(salt):
        results = salt.apply("stacks", "--log-level=debug", "--log-file-level=debug")

    found, missing, forked, beside = results
    assert (found.outcome, forked.outcome, beside.outcome) == ("changed", "changed", "ok")
    assert SECRET in heat.files(name).values()
    assert "salt://web/missing.yaml" in missing.message
    log = [line for line in found.output.splitlines() if line.startswith("[")]
    assert any("CREATE_COMPLETE" in line and line.startswith("[INFO") for line in log)
    for form in (SECRET, base64.b64encode(SECRET.encode()).decode()):
        assert form not in found.output
        assert sandbox.files_holding(form) == []


def test_test_mode_is_on_if_the_run_or_the_state_asks(salt, heat, sandbox):
    sandbox.write("stack.yaml", saying("hello"))
    name = heat.new_name()

    [by_state] = salt.states({"stack": deployed(name, test=True)})
    [by_run] = salt.states({"stack": deployed(name, test=False)}, "test=True")

    for result in (by_state, by_run):
        assert (result.outcome, result.raw["result"]) == ("changed", None)
    assert heat.show(name) is None


def test_requisites_fire_on_a_change_and_only_then(salt, heat, sandbox):
    sandbox.write("stack.yaml", saying("hello"))
    name = heat.new_name()
    states = {
        "before": state("test.succeed_with_changes", prereq=[{"heat": "stack"}]),
        "stack": deployed(name, update=True, failhard=True, retry={"attempts": 1}),
        "after": state("test.succeed_with_changes", onchanges=[{"heat": "stack"}]),
    }

    assert [result.outcome for result in salt.states(states)] == ["changed"] * 3
    assert heat.outputs(name) == {"says": "hello"}
    assert [result.outcome for result in salt.states(states)] == ["ok"] * 3


def test_a_profile_in_pillar_signs_in(salt, heat, sandbox):
    auth = lab.cloud()["auth"]
    profile = {
        "keystone.auth_url": auth["auth_url"],
        "keystone.user": auth["username"],
        "keystone.password": auth["password"],
        "keystone.tenant": auth["project_name"],
    }
    salt.set_pillar({"mine": profile, "keystone.password": "not the profile's"})
    sandbox.env = {key: value for key, value in sandbox.env.items() if not key.startswith("OS_")}
    sandbox.write("stack.yaml", saying("hello"))
    name = heat.new_name()
    stack = state("heat.deployed", name=name, template="salt://stack.yaml", profile="mine")

    [result] = salt.states({"stack": stack})

    assert result.outcome == "changed"
    assert heat.outputs(name) == {"says": "hello"}


ECHO = """#!/usr/bin/env python3
import json, sys
request = json.load(sys.stdin)
answer = {{"name": "echo", "result": True, "changes": {{}}, "comment": json.dumps(request)}}
print(json.dumps({{"return": answer}} if "folders" in request else {{"lacks": {lacks}}}))
"""


def test_files_and_folders_reach_the_binary_exactly(salt, sandbox):
    files = {"all bytes": bytes(range(256)) * 5000, "empty": b"", "what?100%.txt": b"odd"}
    for name, content in files.items():
        sandbox.write(f"data/{name}", content)
    sandbox.write("data/deeper/ignored", "")
    sandbox.write("data-too/ignored", "")
    lacks = {
        "files": [f"salt://data/{name}" for name in [*files, "absent"]],
        "folders": ["salt://data", "salt://data/", "salt://dat"],
    }
    use_stand_in(salt, sandbox, ECHO.format(lacks=lacks))

    [result] = salt.states({"echo": deployed("echo", params={"word": "é".encode()}, order=1)})

    request = json.loads(result.message)
    for absent in ("salt://data/absent", "salt://stack.yaml"):
        assert request["files"].pop(absent) is None
    received = {url: base64.b64decode(content) for url, content in request["files"].items()}
    assert received == {f"salt://data/{name}": content for name, content in files.items()}
    assert [request["folders"][url] for url in lacks["folders"]] == [[*files], [*files], None]
    assert request["args"] == {
        "name": "echo",
        "cloud": "lab",
        "template": "salt://stack.yaml",
        "params": {"word": "é"},
    }


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (None, "No such file"),
        ("#!/bin/sh\necho out of memory >&2; exit 2", "out of memory"),
        ("""#!/bin/sh\necho '{"lacks": {"files": ["salt://a"]}}'""", "asked again"),
    ],
    ids=["missing", "crashing", "looping"],
)
def test_a_broken_binary_fails_the_state_with_the_remedy(salt, sandbox, script, words):
    salt.config["tenon.binary"] = str(sandbox.root / "missing")
    if script:
        use_stand_in(salt, sandbox, script)

    [result] = salt.states({"stack": deployed("never-made")})

    assert (result.failed, result.changed) == (True, False)
    assert words in result.message
    assert "tenon.binary" in result.message
    assert "Traceback" not in result.output


def test_binary_data_in_an_argument_is_refused_by_name(salt):
    # In a list, because Salt itself fails on bytes directly in a mapping, before any state runs.
    [result] = salt.states({"stack": deployed("never-made", params={"keys": [b"\xff\xfe"]})})

    assert result.failed
    assert "Cannot pass params" in result.message
