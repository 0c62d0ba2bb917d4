"""A secret that must be deleted and created again is never lost."""

import json
import math
import subprocess

import pytest

from harness import lab
from harness.proxy import Answer

NEW = {"type": "new/kind", "data": {"b": "2"}, "append": True, "force": True}
WRITE = r"^(POST|DELETE) /api/(?!.*dryRun)"


@pytest.fixture(autouse=True)
def old(secret):
    secret.run(type="old/kind", data={"a": "1"}, labels={"l": "1"}, immutable=True)


def essence(secret):
    stored = secret.stored
    return stored["type"], secret.data, stored["metadata"]["labels"], stored["immutable"]


OLD_ESSENCE = ("old/kind", {"a": b"1"}, {"l": "1"}, True)
NEW_ESSENCE = ("new/kind", {"a": b"1", "b": b"2"}, {"l": "1"}, True)


def test_it_takes_force(secret, kube):
    secret.refuses("its type cannot change", type="new/kind")
    secret.refuses("it is immutable", data={"a": "2"})
    secret.refuses("it is immutable", immutable=False)
    secret.changes(annotations={"needs": "no force"})
    secret.changes(**NEW)
    assert (essence(secret), kube.names("secrets")) == (NEW_ESSENCE, ["it"])


def test_nothing_is_deleted_for_a_replacement_that_cannot_work(secret, kube):
    secret.refuses("tls.crt", type="kubernetes.io/tls", force=True)
    kube.patch("secrets", "it", {"metadata": {"finalizers": ["example.org/hold"]}})
    secret.refuses("finalizers", **NEW)
    kube.patch("secrets", "it", {"metadata": {"finalizers": None}})


@pytest.mark.parametrize("status", [403, 500])
def test_a_failed_create_puts_the_old_one_back(status, secret, kube, kube_proxy):
    def refuse_new(request):
        refused = request.method == "POST" and json.loads(request.body).get("type") == "new/kind"
        return Answer(status, b"denied") if refused else kube_proxy.forward(request)

    kube_proxy.inject(WRITE, refuse_new, times=math.inf)
    assert "the old one was put back" in secret.run(**NEW).outcome
    assert (essence(secret), kube.names("secrets")) == (OLD_ESSENCE, ["it"])


def die_after(writes, secret, sandbox, kube_proxy):
    """Start the replacement, and kill Tenon once the server has done that many of its writes."""
    args = {"name": "it", "namespace": secret.kube.namespace, **NEW}
    command = [lab.BIN / "oc_secret", sandbox.write("args.yaml", args)]

    def kill(request):
        kube_proxy.forward(request)
        tenon.kill()

    kube_proxy.inject(WRITE, kube_proxy.forward, times=writes - 1)
    kube_proxy.inject(WRITE, kill)
    tenon = subprocess.Popen(command, env=sandbox.env)
    assert tenon.wait() < 0
    assert any(name.startswith("tenon-backup-") for name in secret.kube.names("secrets"))


@pytest.mark.parametrize("writes", [1, 2, 3], ids=["copied", "deleted", "created"])
def test_the_next_run_finishes_after_a_crash(writes, secret, kube, sandbox, kube_proxy):
    die_after(writes, secret, sandbox, kube_proxy)
    assert secret.run(check=True, **NEW).outcome == "changed"
    assert secret.run(**NEW).outcome == "changed"
    assert (essence(secret), kube.names("secrets")) == (NEW_ESSENCE, ["it"])


@pytest.mark.parametrize("args", [{}, {**NEW, "force": False}], ids=["bare", "unforced"])
def test_any_later_task_puts_the_old_one_back(args, secret, kube, sandbox, kube_proxy):
    die_after(2, secret, sandbox, kube_proxy)
    assert "interrupted" in secret.run(state="list").raw["warnings"][0]
    result = secret.run(**args)
    assert (result.changed, result.failed) == (True, bool(args))
    assert (essence(secret), kube.names("secrets")) == (OLD_ESSENCE, ["it"])


def test_absent_removes_the_copy_too(secret, kube, sandbox, kube_proxy):
    die_after(2, secret, sandbox, kube_proxy)
    assert secret.run(state="absent").outcome == "changed"
    assert kube.names("secrets") == []


def test_a_copy_in_format_1_is_read(secret, kube):
    kube.kubectl("delete", "secret", "it")
    metadata = {"name": "it", "labels": {"l": "1"}}
    rest = {"apiVersion": "v1", "kind": "Secret", "type": "old/kind", "immutable": True}
    record = {
        "format": 1,
        "uid": "1",
        "resourceVersion": "1",
        "object": rest | {"metadata": metadata},
    }
    copy = {
        "name": "tenon-backup-2ad8a7049d7c5511ac25",
        "annotations": {"tenon.cloud/backup": json.dumps(record)},
    }
    kube.create("secrets", {"metadata": copy, "stringData": {"a": "1"}})
    assert secret.run().outcome == "changed"
    assert essence(secret) == OLD_ESSENCE
