"""Bad input gives one clear failure in the caller's own protocol, and changes nothing."""

import pytest

from harness import lab
from harness.front import Result
from harness.proxy import Answer
from harness.salt import state

GOOD = {"heat_template_version": "2018-08-31", "outputs": {"version": {"value": "new"}}}
BROKEN = "heat_template_version: 2018-08-31\nresources:\n  one: {}\n\tbad: tab\n"
WRONG_PASSWORD = "not-the-password-7Qx"


@pytest.fixture
def stack(heat):
    """The name of a stack that any of these tasks would update, and that none may touch."""
    name = heat.new_name()
    heat.create(name, {"heat_template_version": "2018-08-31"})
    marker = heat.write_marker(name)
    yield name
    assert heat.write_marker(name) == marker


@pytest.fixture
def mistakes(sandbox, stack, closed_port):
    """Each mistake's arguments, and the words that its message must have."""
    refused, down = lab.cloud(), lab.cloud()
    refused["auth"]["password"] = WRONG_PASSWORD
    down["auth"]["auth_url"] = f"http://127.0.0.1:{closed_port}/v3"
    sandbox.use_clouds(lab=lab.cloud(), refused=refused, down=down)

    good = {"name": stack, "cloud": "lab", "template": str(sandbox.write("good.yaml", GOOD))}
    broken = str(sandbox.write("broken.yaml", BROKEN))
    bare = str(sandbox.write("bare.yaml", {"resources": {}}))
    return [
        ({**good, "template": str(sandbox.root / "missing.yaml")}, ["missing.yaml"]),
        ({**good, "environment": [str(sandbox.root / "no-env.yaml")]}, ["no-env.yaml"]),
        ({**good, "template": broken}, ["broken.yaml", "line 4"]),
        ({**good, "template": bare}, ["bare.yaml", "heat_template_version"]),
        ({**good, "enviroment": []}, ["enviroment", "environment"]),
        ({**good, "cloud": "nowhere"}, ["nowhere", "clouds.yaml"]),
        ({**good, "cloud": "refused"}, ["signing in", "401", 'cloud "refused"']),
        ({**good, "cloud": "down"}, [f"127.0.0.1:{closed_port}", "refused"]),
        ({**good, "parameters": {"undeclared": 1}}, ["undeclared"]),
    ]


def assert_clear_failure(result: Result, words):
    assert result.failed, result
    assert not result.changed, result
    for word in words:
        assert word in result.message
    for noise in (WRONG_PASSWORD, "Traceback", "goroutine", "MODULE FAILURE"):
        assert noise not in result.output


def assert_clear_failures(results, mistakes):
    for result, (_, words) in zip(results, mistakes, strict=True):
        assert_clear_failure(result, words)


@pytest.mark.parametrize("check", [False, True], ids=["real", "check"])
@pytest.mark.parametrize("front", ["cli", "cli-salt"], indirect=True)
def test_on_the_command_line(front, check, mistakes):
    results = [front.run("heat_stack", args, check=check) for args, _ in mistakes]
    assert_clear_failures(results, mistakes)


def test_in_a_playbook(ansible, mistakes):
    tasks = [{"tenon.cloud.heat_stack": args} for args, _ in mistakes]
    assert_clear_failures(ansible.tasks(tasks, ignore_errors=True), mistakes)


def test_in_a_library_folder(ansible, sandbox, mistakes):
    sandbox.write("library/heat_stack", (lab.BIN / "heat_stack").read_bytes())
    tasks = [{"heat_stack": args} for args, _ in mistakes]
    assert_clear_failures(ansible.tasks(tasks, ignore_errors=True), mistakes)


def test_in_salt_states(salt, mistakes):
    states = {
        f"mistake-{number}": state("heat.deployed", update=True, **args)
        for number, (args, _) in enumerate(mistakes)
    }
    assert_clear_failures(salt.states(states), mistakes)


def test_an_error_page_from_keystone(cli, sandbox, stack, proxy_to):
    cloud = lab.cloud()
    keystone = proxy_to(cloud["auth"]["auth_url"])
    cloud["auth"]["auth_url"] = keystone.url
    sandbox.use_clouds(lab=cloud)
    args = {"name": stack, "cloud": "lab", "template": str(sandbox.write("good.yaml", GOOD))}
    page = Answer(502, b"<html>Bad Gateway</html>", {"Content-Type": "text/html"})
    keystone.inject("POST .*/auth/tokens", page, times=float("inf"))

    assert_clear_failure(cli.run("heat_stack", args), ["502", keystone.url])
