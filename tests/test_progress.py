"""Ansible shows progress while a task still waits, on each kind of connection."""

import re
import subprocess
import threading

import pytest

from harness import containers, lab
from harness.containers import PASSWORD
from harness.sandbox import HANG_SECONDS
from harness.stack import held, template

metal = containers.metal
site = containers.site

WORD = "a-hidden-word"
NESTED = template(
    parameters={"word": {"type": "string", "hidden": True}},
    resources={"inner": {"type": "inner.yaml"}},
)


def play(sandbox, heat, host="localhost", **keywords):
    name = heat.new_name()
    args = {"name": name, "cloud": lab.cloud(), "template": NESTED, "parameters": {"word": WORD}}
    task = {"tenon.cloud.heat_stack": {**args, "files": {"inner.yaml": held()}}, **keywords}
    return name, sandbox.write(
        "play.yaml", [{"hosts": host, "gather_facts": False, "tasks": [task]}]
    )


def release(heat, name):
    resources = heat.request("GET", f"/stacks/{name}/resources?nested_depth=2")["resources"]
    [handle] = [r["links"][0]["href"] for r in resources if r["resource_name"] == "handle"]
    heat.request("POST", handle.removeprefix(heat.url) + "/signal", {})


def follows(sandbox, heat, name, *arguments):
    """The stack goes on only once Ansible has said what it waits for."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    command = ["ansible-playbook", *arguments]
    with subprocess.Popen(
        command, cwd=sandbox.root, env=sandbox.env, text=True, **pipes
    ) as process:
        watchdog = threading.Timer(HANG_SECONDS, process.terminate)
        watchdog.start()
        early = ""
        while not re.search(r"after \d+s, and waits for inner/condition", early):
            line = process.stderr.readline()
            assert line, early + process.stdout.read()
            early += line
        release(heat, name)
        late, output = process.stderr.read(), process.stdout.read()
        watchdog.cancel()
    assert "changed=1" in output and "CREATE_" not in output
    assert "inner/handle CREATE_COMPLETE" in early
    assert late.count(" inner/condition CREATE_COMPLETE") == 1
    assert f" {name} CREATE_COMPLETE" in late and WORD not in early + late


@pytest.mark.trial("versions-progress")
@pytest.mark.parametrize("release", ["oldest", "tools", "newest"])
def test_locally(release, sandbox, heat):
    sandbox.env["PATH"] = f"{lab.LAB / release / 'bin'}:{sandbox.env['PATH']}"
    follows(sandbox, heat, *play(sandbox, heat))


@pytest.mark.trial("containers-progress")
@pytest.mark.parametrize("host", ["become", "chroot"])
def test_over_ssh(host, site, metal, sandbox, heat):
    become = {"ansible_become": True, "ansible_become_password": PASSWORD}
    site.hosts["become"] = {**metal.login("careful"), **become, "ansible_connection": "ssh"}
    inventory = sandbox.write("inventory.yaml", {"all": {"hosts": site.hosts}})
    follows(sandbox, heat, *play(sandbox, heat, host), "--inventory", inventory)


def test_no_log_shows_none(ansible, heat):
    name = heat.new_name()
    task = {"name": name, "template": held(), "wait_timeout": 9}
    [result] = ansible.tasks([{"tenon.cloud.heat_stack": task, "no_log": True}])
    assert heat.show(name)["stack_status"] == "CREATE_IN_PROGRESS"
    assert "handle CREATE_" not in result.output and "[localhost] Stack" not in result.output
