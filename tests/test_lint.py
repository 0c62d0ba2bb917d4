"""`tenon lint` as users run it. Its rules have Go tests, and a trial against Heat."""

import json
import re
import subprocess

import pytest

from harness import lab, manual
from harness.lint.judges import lint
from harness.packages import commit_working_tree
from harness.stack import template

SERVER = {"image": "cirros", "flavor": "m1.tiny", "networks": [{"network": "private"}]}


@pytest.fixture
def web(sandbox):
    return sandbox.write("web.yaml", manual.example("docs/lint.md", "flavour: m1.small"))


def of_type(name, **properties):
    return template(resources={"r": {"type": name, "properties": properties}})


def rules(findings):
    return [(found["severity"], found["rule"]) for found in findings]


@pytest.mark.usefixtures("web")
def test_the_manuals_first_example_needs_no_cloud(sandbox):
    sandbox.use_clouds()
    done = sandbox.run("sh", "-c", manual.example("docs/lint.md", "tenon lint web.yaml\n"))
    assert done.stdout == manual.example("docs/lint.md", "[unused-parameter]")
    assert (done.returncode, done.stderr) == (1, "3 errors, 1 warning\n")


def test_a_file_that_is_named_twice_is_reported_once(sandbox, web):
    assert lint(sandbox, "web.yaml", web) == lint(sandbox, "web.yaml")


def test_the_manual_lists_the_programs_rules_and_flags(sandbox):
    page, usage = (lab.ROOT / "docs/lint.md").read_text(), sandbox.run("tenon", "lint", "-h").stdout
    listed = re.findall(r"^  ([a-z-]+)  +(.*)", usage.partition("Rules:")[2], re.MULTILINE)
    assert listed == re.findall(r"^\| `([a-z][a-z-]+)` \| (.*) \|", page, re.MULTILINE)
    assert set(re.findall(r"`(--[\w-]+)", page)) == set(re.findall(r"--[\w-]+", usage)) - {"--help"}


def test_sarif_strict_and_ignore(sandbox):
    command = manual.example("docs/lint.md", "--format sarif")
    sandbox.write("production.yaml", {"resource_registry": {"Web": "a b/web.yaml"}})
    sandbox.write("web.yaml", of_type("Web"))
    sandbox.write("a b/web.yaml", of_type("Acme::Disk"))
    passed = sandbox.run("sh", "-c", command)
    assert (passed.returncode, json.loads(passed.stdout)["runs"][0]["results"]) == (0, [])

    sandbox.write("a b/web.yaml", "heat_template_version: rocky\nresources:\n  r: {type: Other}\n")
    failed = sandbox.run("sh", "-c", command)

    [run] = json.loads(failed.stdout)["runs"]
    [result] = run["results"]
    assert (failed.returncode, result["level"], result["ruleId"]) == (1, "warning", "unknown-type")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "unknown-type"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b/web.yaml"},
        "region": {"startLine": 3, "startColumn": 13},
    }


@pytest.mark.usefixtures("web")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "give at least one template"),
        ("gone.yaml", "no such file"),
        ("web.yaml -e gone.yaml", "no such file"),
        ("web.yaml --environment=", "must not be empty"),
        ("web.yaml --ignore unknown-typ", 'did you mean "unknown-type"'),
        ("web.yaml --format yaml", "unknown format"),
        ("web.yaml --cloud nowhere", "nowhere"),
    ],
)
def test_a_check_that_cannot_be_made_fails_with_no_report(sandbox, arguments, words):
    done = sandbox.run("tenon", "lint", *arguments.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr


@pytest.mark.needs("nova")
@pytest.mark.parametrize(
    ("kind", "properties", "offline", "with_cloud"),
    [
        ("Lab::Value", {"value": 1}, [("warning", "unknown-type")], []),
        ("Lab::Value", {"value": 1, "typ": "json"}, None, [("error", "unknown-property")]),
        ("OS::Nova::Sever", {}, [("warning", "unknown-type")], [("error", "unknown-type")]),
        ("OS::Zaqar::Queue", {}, [], [("error", "unknown-type")]),
        ("OS::Nova::Flavor", {"ram": 1, "vcpus": 1}, [], [("error", "unknown-type")]),
        ("OS::Nova::Server", SERVER | {"diskConfig": "x"}, None, [("error", "constraint")]),
        ("OS::Neutron::Port", {"network_id": "private"}, None, [("warning", "deprecated")]),
    ],
)
def test_a_clouds_own_types(sandbox, heat, kind, properties, offline, with_cloud):
    stack = of_type(kind, **properties)
    sandbox.write("t.yaml", stack)
    assert offline in (None, rules(lint(sandbox, "t.yaml")))
    assert rules(lint(sandbox, "t.yaml", "--cloud=lab")) == with_cloud
    try:
        heat.request("POST", "/stacks/preview", {"stack_name": "preview", "template": stack})
    except (RuntimeError, FileNotFoundError):
        assert with_cloud[0][0] == "error"
    else:
        assert "error" not in dict(with_cloud)


@pytest.mark.needs("nova")
@pytest.mark.parametrize("check", [False, True])
def test_a_refusal_gives_the_file_and_line(cli, sandbox, heat, web, check):
    args = {"name": heat.new_name(), "template": "web.yaml", "parameters": {"image": "cirros"}}
    typo = cli.run("heat_stack", args, check)
    assert 'web.yaml:9:7: unknown property "flavour"; did you mean "flavor"?' in typo.message

    web.write_text(web.read_text().replace("imgae", "image").replace("our: m1", "or: no"))
    assert cli.run("heat_stack", args, check).message.count("(see web.yaml:9:7)") == 1
    assert heat.show(args["name"]) is None


def test_a_failure_in_a_nested_template_gives_its_line(cli, sandbox, heat):
    inner = "resources:\n  r:\n    type: OS::Heat::Value\n    properties: {value: {get_param: p}}\n"
    sandbox.write("inner.yaml", "heat_template_version: rocky\n" + inner)
    sandbox.write("t.yaml", of_type("inner.yaml"))
    result = cli.run("heat_stack", {"name": heat.new_name(), "template": "t.yaml"})
    assert 'inner.yaml:5:37: unknown parameter "p"' in result.message


def test_the_hook_under_pre_commit(sandbox, web):
    hooks = sandbox.folder / "tenon"
    commit_working_tree(hooks)
    revision = subprocess.check_output(["git", "-C", hooks, "rev-parse", "HEAD"], text=True).strip()
    caches = subprocess.check_output(["go", "env", "GOCACHE", "GOMODCACHE"], text=True).split()
    sandbox.env |= dict(zip(("GOCACHE", "GOMODCACHE"), caches, strict=True), GOPROXY="off")
    config = manual.example("docs/lint.md", "tenon-lint").replace("REPOSITORY_URL", str(hooks))
    sandbox.write(".pre-commit-config.yaml", config.replace("REVISION", revision))
    sandbox.write("heat/site.yaml", of_type("Web"))
    sandbox.write("heat/production.yaml", {"resource_registry": {"Web": "../web.yaml"}})
    sandbox.write("playbook.yaml", [{"hosts": "all"}])

    def run():
        hook = lab.LAB / "release/bin/pre-commit"
        return sandbox.run("sh", "-c", f"git init -q && git add . && {hook} run")

    failed = run()
    assert failed.returncode == 1, failed.stdout
    assert failed.stdout.count('unknown property "flavour"') == 2
    assert "heat/site.yaml" in failed.stdout and "playbook.yaml" not in failed.stdout
    sandbox.write(web, of_type("OS::Nova::Server", **SERVER))
    assert run().returncode == 0
    sandbox.write("typo.yaml", "heat_template_versoin: rocky\n")
    assert "typo.yaml:1:1: error: no format version" in run().stdout
