"""What differs between releases of ansible-core: bytes, JSON text and its own masking."""

import pytest
import yaml

from harness import lab, manual

pytestmark = pytest.mark.trial("versions-secrets", share=1)

VALUE = "read-back-7c1f09"


@pytest.fixture(params=["oldest", "middle", "newest"])
def version(request, sandbox):
    sandbox.env["PATH"] = f"{lab.LAB / request.param / 'bin'}:{sandbox.env['PATH']}"
    return request.param


def store(kube, name="it", **args):
    return {"tenon.cloud.oc_secret": {"name": name, "namespace": kube.namespace, **args}}


def test_text_is_stored_whole_or_refused(version, ansible, sandbox, kube):
    sandbox.write("latin", b"caf\xe9")
    text = '{"a":  1}'
    cases = {
        "decoded": ("{{ '//4AAWFi' | b64decode }}", b"\xff\xfe\0\x01ab"),
        "latin": ("{{ lookup('file', 'latin') }}", b"caf\xe9"),
        "json": ("{{ text }}", text.encode()),
        "advised": ("{{ text | string }}", text.encode()),
    }
    tasks = [store(kube, name, data={"key": given}) for name, (given, _) in cases.items()]
    results = ansible.tasks(tasks, vars={"text": text}, ignore_errors=True)
    for (name, (_, whole)), result in zip(cases.items(), results, strict=True):
        assert (
            kube.get("secrets", name) is None
            if result.failed
            else kube.data(name) == {"key": whole}
        )
    assert results[2].failed == (version == "oldest") == ("| string" in results[2].message)
    assert results[3].outcome == "changed"


def test_a_value_that_is_read_back_is_masked_where_ansible_can(version, ansible, sandbox, kube):
    for name in ("listed", "looked-up"):
        kube.create("secrets", {"metadata": {"name": name}, "stringData": {"key": VALUE + name}})
    lookup = f"lookup('tenon.cloud.secret', 'looked-up', 'key', namespace='{kube.namespace}')"
    sandbox.write("given", VALUE + "given")
    shown = ["read.module_results.decoded.key", lookup, "lookup('file', 'given')"]
    tasks = [
        store(kube, files=["given"]),
        {**store(kube, "listed", state="list", decode=True), "register": "read"},
        *({"debug": {"msg": "{{ " + expression + " }}"}} for expression in shown),
        store(kube, "copy", data={"key": "{{ " + lookup + " }}"}),
    ]
    sandbox.env["ANSIBLE_STDOUT_CALLBACK"] = "default"
    play = sandbox.write(
        "play.yaml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}]
    )

    done = sandbox.run("ansible-playbook", play)

    assert done.returncode == 0, done.stdout
    assert done.stdout.count(VALUE) == (0 if version == "newest" else 3)
    assert VALUE not in done.stderr and "_ansible_new_secrets" not in done.stderr
    assert kube.data("copy") == {"key": f"{VALUE}looked-up".encode()}

    sandbox.write(play, [{"hosts": "localhost", "gather_facts": False, "tasks": tasks[:1]}])
    debugged = sandbox.run("ansible-playbook", play, env={"ANSIBLE_DEBUG": "1"})
    assert debugged.returncode == 0 and VALUE not in debugged.stdout + debugged.stderr


def test_the_move_from_kubernetes_core(version, ansible, sandbox, kube):
    def tasks(text):
        return yaml.safe_load(text.replace("namespace: shop", f"namespace: {kube.namespace}"))

    before = manual.example("docs/cluster-secrets.md", "kubernetes.core.k8s:")
    after = manual.example("docs/cluster-secrets.md", "tenon.cloud.oc_secret:")
    sandbox.env["K8S_AUTH_KUBECONFIG"] = sandbox.env.pop("KUBECONFIG")
    python = {"password": VALUE, "ansible_python_interpreter": str(lab.LAB / "tools/bin/python")}

    results = ansible.tasks(tasks(before) + tasks(after), vars=python)

    assert [result.outcome for result in results] == ["changed", "ok"]
    assert kube.data("database") == {"password": VALUE.encode()}
