"""`files_from: controller`, against a real sshd, and the heat_stack option `files`."""

import pytest
import yaml

from harness import containers, lab, manual
from harness.stack import template

metal = containers.metal
site = containers.site

VALUE = "from-the-vault-5d20b7"


@pytest.fixture
def vault(sandbox):
    sandbox.env["ANSIBLE_VAULT_PASSWORD_FILE"] = str(sandbox.write("password", "vault-password"))

    def write(path, content):
        assert sandbox.run("ansible-vault", "encrypt", sandbox.write(path, content)).returncode == 0

    return write


def test_a_secrets_files_come_from_the_controller(site, metal, sandbox, kube, vault):
    vault("files/token", VALUE.encode() + b"\xff")
    vault("files/folder/inner", VALUE)
    vault("app.env", f"KEY={VALUE}\n")
    config = lab.kubeconfig()
    cluster = config["clusters"][0]["cluster"]
    del cluster["certificate-authority-data"]
    cluster["certificate-authority"] = "ca.crt"
    vault("files/cluster/config", config)
    sandbox.write("files/cluster/ca.crt", (lab.LAB / "state/kubernetes/server.crt").read_text())
    kept = sandbox.write("kept", "plain")
    common = {"name": "it", "namespace": kube.namespace, "kubeconfig": "cluster/config"}
    sources = {"files": ["token", str(kept)], "from_dir": "folder", "from_env_file": "app.env"}
    [shown] = yaml.safe_load(manual.example("docs/files.md", "files_from: controller"))
    shown["tenon.cloud.oc_secret"].update(common, name="shown")

    def task(module="oc_secret", **args):
        return "metal", {f"tenon.cloud.{module}": {**common, "files_from": "controller", **args}}

    stored, example, config_map, missing, on_target, mistyped = site.run(
        task(**sources, delete_after=True),
        ("metal", shown),
        task("oc_configmap", from_file={"key": "kept"}),
        task(files=["nowhere"]),
        task(files=["token"], files_from="target"),
        task(files_from="control"),
    )

    assert [r.outcome for r in (stored, example, config_map)] == ["changed"] * 3
    text = VALUE.encode()
    assert kube.data("it") == {
        "token": text + b"\xff",
        "kept": b"plain",
        "inner": text,
        "KEY": text,
    }
    assert kube.data("shown") == {"token": text + b"\xff"}
    assert kept.exists() and "removes no file" in str(stored.raw["warnings"])
    assert "on the controller" in missing.outcome
    assert "The controller has token" in on_target.outcome
    assert "one of target, controller" in mistyped.outcome
    assert VALUE not in stored.output and sandbox.files_holding(VALUE) == []


def test_a_stacks_files_come_from_the_controller(site, sandbox, heat, vault):
    inner = template(outputs={"text": {"value": {"get_file": "../text"}}})
    resources = {"inner": {"type": "My::Inner"}, "given": {"type": "parts/given.yaml"}}
    outputs = {name: {"value": {"get_attr": [name, "text"]}} for name in resources}
    sandbox.write("files/stack/top.yaml", template(resources=resources, outputs=outputs))
    sandbox.write("files/stack/parts/inner.yaml", inner)
    vault("files/stack/text", VALUE)
    sandbox.write("env.yaml", {"resource_registry": {"My::Inner": "files/stack/parts/inner.yaml"}})
    name = heat.new_name()
    stack = {"name": name, "template": "stack/top.yaml", "environment": ["env.yaml"]}
    stack["files"] = {"parts/given.yaml": yaml.safe_dump(inner)}
    common = {"cloud": lab.cloud(), "files_from": "controller"}

    made, repeated = site.run(
        ("metal", {"tenon.cloud.heat_stack": {**stack, **common}}),
        ("metal", {"tenon.cloud.heat_stacks": {"stacks": [stack], **common}}),
    )

    assert (made.outcome, repeated.outcome) == ("changed", "ok")
    assert [output["output_value"] for output in heat.show(name)["outputs"]] == [VALUE] * 2


def test_given_files_win_over_the_disk(stack, sandbox, heat):
    top = sandbox.write("a/top.yaml", template(outputs={"text": {"value": {"get_file": "b/text"}}}))
    sandbox.write("a/b/text", "on the disk")

    def output():
        return heat.show(stack.name)["outputs"][0]["output_value"]

    stack.changes(template=str(top), files={"./b/text": "given"})
    assert output() == "given"
    stack.refuses("names text", template=str(top), files={"text": "x"})
    stack.refuses("names b/text", existing=True, files={"b/text": "later"})
