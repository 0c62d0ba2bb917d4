"""The command line as people use it."""

import json
import os
import pty
import re
import subprocess

import pytest

from harness import lab, manual
from harness.stack import echo, template


def test_the_manuals_example(sandbox, heat, cloud):
    name = heat.new_name()
    sandbox.write("web.yaml", (lab.ROOT / "examples/web.yaml").read_text())
    commands = manual.example("docs/command-line.md", "--help").replace("=web ", f"={name} ")
    done = sandbox.run("sh", "-ec", commands)
    assert "+ add  web/0" in done.stdout and "web/1" not in done.stdout
    assert "  parameters_from (dict)" in done.stdout and "\x1b" not in done.stdout
    assert heat.show(name) is None


def test_pairs_text_and_exit_statuses(sandbox, stack):
    sandbox.write("top.yaml", echo(size={}, word={"hidden": True}))
    sandbox.write("args.yaml", {"template": "top.yaml", "parameters": {"size": "s", "word": "w1"}})

    def tenon(*arguments):
        return sandbox.run("tenon", "heat_stack", f"name={stack.name}", "args.yaml", *arguments)

    assert tenon("--check", "--detailed-exitcode").returncode == 2
    assert stack.shown("id") is None
    merged = ["sh", "-c", 'tenon "$@" 2>&1', "-", "heat_stack", "args.yaml", f"name={stack.name}"]
    shown = sandbox.run(*merged, "parameters.size=a=b, c", "--format=text").stdout
    order = ["is set to be created", "CREATE_IN_PROGRESS", "size: a=b, c\n  word", "was created"]
    assert sorted(order, key=shown.index) == order
    assert stack.outputs == {"size": "a=b, c", "word": "w1"}

    same = tenon("parameters.size=a=b, c", "--detailed-exitcode")
    assert (same.returncode, json.loads(same.stdout).get("warnings")) == (0, None)
    exposed = tenon("parameters.word=in-the-process-list", "--check")
    assert exposed.returncode == 0 and "list of processes" in exposed.stdout
    mistyped = tenon("paramters.size=1", "--detailed-exitcode")
    assert mistyped.returncode == 1 and 'did you mean \\"parameters' in mistyped.stdout


def test_colour_on_a_terminal_and_none_from_a_service(sandbox, stack):
    top = sandbox.write("top.yaml", template(resources={"a\x1b[2J": {"type": "OS::Heat::None"}}))
    ours, theirs = pty.openpty()
    command = ["tenon", "heat_stack", f"name={stack.name}", f"template={top}", "--check"]
    env = {**sandbox.env, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([*command, "--format=text"], stdout=theirs, env=env, check=True)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours), os.close(theirs)
    assert "\x1b[32m  + add" in shown and "\x1b[2J" not in shown


# Each completes $LINE without a terminal. zsh has no way to, so its compadd is a stand-in.
COMPLETING = {
    "bash": 'COMP_LINE=$LINE COMP_POINT=${#LINE} _tenon; echo "${COMPREPLY[@]}"',
    "zsh": 'compadd() { echo "${@[${@[(i)--]}+1,-1]}"; }; words=(${=LINE}) CURRENT=$#words; _tenon',
    "fish": "complete --do-complete $LINE",
}


@pytest.mark.parametrize("shell", COMPLETING)
def test_completion(shell, sandbox):
    if sandbox.run("sh", "-c", f"command -v {shell}").returncode and not os.environ.get("CI"):
        pytest.skip(f"{shell} is not installed")
    lines = manual.example("docs/command-line.md", "completion bash").splitlines()
    [setup] = [line.partition("#")[0] for line in lines if f"# {shell}" in line]
    before = {"zsh": "autoload compinit; compinit -D -u; ", "bash": "compopt() { :; }; "}.get(
        shell, ""
    )

    def offered(line):
        done = sandbox.run(shell, "-c", f"{before}{setup}; {COMPLETING[shell]}", env={"LINE": line})
        assert done.stderr == ""
        return {re.sub(r"^\w+=(?=.)", "", word) for word in done.stdout.split()}

    assert offered("tenon heat_stack_") == {"heat_stack_action", "heat_stack_info"}
    assert offered("tenon heat_stack --check name=a hid") == {"hidden_parameters="}
    assert offered("tenon heat_stack_action action=c") == {"cancel", "check", "clear_hook"}
    assert offered("tenon heat_stack_info include=events,r") == {"events,resources"}
    assert offered("tenon heat_stack --det") == {"--detailed-exitcode"}
