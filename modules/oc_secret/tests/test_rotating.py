"""Copies, removed keys, new namespaces, versions and restarts."""

import json
from pathlib import Path

import pytest

from harness import lab, manual
from harness.killing import kill_at
from harness.kube import Kube
from harness.proxy import Answer
from harness.salt import Salt, state
from harness.tls import self_signed


def test_a_copy_follows_its_source(secret, kube):
    source = {"name": "source", "type": "example.org/login"}
    copy = {"copy_from": {"name": "source"}, "data": {"own": "mine"}, "remove_keys": ["root"]}
    assert "there is no" in secret.run(**copy).outcome
    assert "there is no" in secret.run(check=True, **copy).raw["warnings"][0]
    secret.run(**source, data={"a": "1", "own": "theirs", "root": "x"})
    secret.changes(**copy)
    assert (secret.stored["type"], secret.data) == (source["type"], {"a": b"1", "own": b"mine"})
    secret.run(**source, data={"b": "2"})
    secret.changes(**copy)
    assert secret.data == {"b": b"2", "own": b"mine"}
    secret.changes(**copy, generate={"b": {"version": 2}})
    assert len(secret.data["b"]) == 32
    secret.run(**source, data={})
    secret.refuses("holds no key", **copy)
    secret.refuses("itself", copy_from={"namespace": kube.namespace})


@pytest.mark.parametrize("tool", ["ansible", "salt"])
def test_check_mode_knows_that_a_copy_follows_an_earlier_task(tool, secret, kube, ansible, sandbox):
    def outcomes(**source):
        tasks = [{"name": "source", **source}, {"name": "it", "copy_from": {"name": "source"}}]
        tasks = [{**task, "namespace": kube.namespace} for task in tasks]
        if tool == "ansible":
            results = ansible.tasks([{"tenon.cloud.oc_secret": t} for t in tasks], "--check")
        else:
            states = {task["name"]: state("oc_secret.present", **task) for task in tasks}
            results = Salt(sandbox).states(states, "test=True")
        return [result.outcome for result in results]

    secret.run(name="source", data={"key": "first-value"})
    secret.run(copy_from={"name": "source"})
    assert outcomes(data={"key": "second-value"}) == ["changed", "changed"]
    assert outcomes(labels={"app": "web"}) == ["changed", "ok"]


def test_keys_are_removed_and_the_others_kept(secret):
    assert "there is no" in secret.run(remove_keys=["a"]).outcome
    assert secret.stored is None
    secret.changes(data={"a": "1", "b": "2"})
    secret.changes(remove_keys=["a", "never-there"])
    assert secret.data == {"b": b"2"}
    secret.refuses("both given and in remove_keys", data={"b": "3"}, remove_keys=["b"])


def test_a_namespace_is_created_only_in_a_real_run(secret, kube):
    task = {"namespace": lab.unique_name(), "create_namespace": True, "data": {"a": "1"}}
    preview = secret.run(check=True, **task)
    assert preview.diff["after"]["namespace"] == task["namespace"]
    assert "warnings" not in preview.raw
    assert kube.get("namespaces", task["namespace"]) is None
    assert [secret.run(**task).outcome for _ in range(2)] == ["changed", "ok"]
    assert Kube(task["namespace"]).data("it") == {"a": b"1"}


def test_tls_from_text_and_several_registries(secret, sandbox):
    pair = self_signed(sandbox.root, "tls")
    cert, key = Path(pair.cert).read_text(), Path(pair.key).read_text()
    secret.refuses("give either cert or cert_file", tls={"key": key})
    secret.refuses("not a certificate", tls={"cert": cert, "key": cert})
    assert secret.run(name="tls", tls={"cert": cert, "key": key}).outcome == "changed"
    assert secret.run(name="tls", tls={"cert_file": pair.cert, "key": key}).outcome == "ok"

    def servers():
        return list(json.loads(secret.data[".dockerconfigjson"])["auths"])

    first, second = ({"server": s, "username": "me", "password": "pull-password"} for s in "ab")
    secret.changes(docker_registry=[second, first])
    secret.stays(docker_registry=[first, second])
    assert servers() == ["a", "b"]
    swapped = secret.changes(docker_registry=second, append=True)
    assert servers() == ["b"] and "Registry a is dropped" in swapped.raw["warnings"][0]
    secret.stays(docker_registry="server=b, username=me, password=pull-password")


def test_only_a_new_version_makes_a_new_value(secret):
    def task(version):
        return {"generate": {"password": {"version": version}, "other": {}}}

    secret.changes(**task(None))
    first = secret.data
    secret.stays(**task(1))
    secret.changes(**task(2))
    second = secret.data
    assert second["password"] != first["password"] and second["other"] == first["other"]
    for unchanged in ("2", "02", None, 1):
        secret.stays(**task(unchanged))
    secret.refuses("version is empty", **task(""))
    secret.changes(**task("2027-01"))
    assert secret.data["password"] != second["password"]


def test_workloads_restart_only_when_the_data_changes(secret, kube):
    secret.changes(data={"key": "1"})
    workloads = {"web": "deployments", "db": "statefulsets", "agent": "daemonsets"}
    for name, kind in workloads.items():
        kube.create_deployment(name, kind)
    restart = ["deployment/web", "sts/db", "DaemonSet/agent", "deploy/web"]

    def restarts():
        return [kube.restarts(name, kind) for name, kind in workloads.items()]

    secret.changes(data={"key": "1"}, labels={"a": "b"}, restart=restart)
    assert restarts() == [0, 0, 0]
    for number in (1, 2):
        secret.changes(data={"key": f"value-{number}"}, restart=restart)
        assert restarts() == [number] * 3
    assert "annotations" not in secret.stored["metadata"]
    foreseen = secret.run(check=True, data={"key": "3"}, restart=restart)
    assert foreseen.raw["restarts"] == ["deployment/web", "statefulset/db", "daemonset/agent"]
    missing = secret.changes(data={"key": "3"}, restart=["deployment/wbe"])
    assert "no Deployment" in missing.raw["warnings"][0]
    secret.refuses("deployment/NAME", data={"key": "4"}, restart=["pod/web"])


@pytest.mark.parametrize(
    "more", [{}, {"immutable": True, "force": True}], ids=["update", "replace"]
)
def test_a_run_that_is_killed_at_any_write_leaves_the_restart_to_the_next(
    secret, kube, kube_proxy, sandbox, more
):
    secret.run(data={"key": "0"}, **more)
    kube.create_deployment("web")
    for number in range(1, 20):
        task = {"data": {"key": str(number)}, "restart": ["deployment/web"], **more}
        file = sandbox.write("task.yaml", {"name": "it", "namespace": kube.namespace, **task})
        command = [lab.BIN / "tenon", "oc_secret", file]
        killed = kill_at(
            kube_proxy, "^(?!GET)(?!.*(dryRun|review))", sandbox, *command, number=number
        )
        assert not secret.run(**task).failed
        assert (kube.restarts("web"), secret.data) == (number, {"key": str(number).encode()})
        secret.stays(**task)
        if not killed:
            break
    assert number == (7 if more else 4)


def test_a_restart_that_fails_is_tried_again(secret, kube, kube_proxy):
    kube.create_deployment("web")
    task = {"data": {"key": "1"}, "restart": ["deployment/web"]}
    kube_proxy.inject("^PATCH", Answer(403))
    failed = secret.run(**task)
    assert failed.failed and failed.changed and kube.restarts("web") == 0
    secret.changes(**task)
    assert kube.restarts("web") == 1


def test_records_in_format_1_are_read(secret, kube):
    annotations = {
        "tenon.cloud/generated": manual.example("docs/storage.md", '"versions"'),
        "tenon.cloud/restart": manual.example("docs/storage.md", '"workloads"'),
    }
    metadata = {"name": "it", "annotations": annotations}
    kube.create("secrets", {"metadata": metadata, "stringData": {"password": "kept"}})
    kube.create_deployment("web")

    secret.changes(generate={"password": {"version": 2}}, restart=["deployment/web"])

    assert (secret.data, kube.restarts("web")) == ({"password": b"kept"}, 1)
    later = {"tenon.cloud/generated": '{"format": 2}'}
    kube.patch("secrets", "it", {"metadata": {"annotations": later}})
    secret.refuses("later Tenon", generate={"password": {"version": 2}})
