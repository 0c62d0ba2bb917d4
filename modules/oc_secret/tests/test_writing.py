"""What a write keeps, what a result shows, and who may do what."""

import base64
import json
import math
from concurrent.futures import ThreadPoolExecutor

from harness import lab
from harness.proxy import Answer


def test_exactly_the_keys_given_remain(secret):
    secret.changes(data={"a": "1", "b": "2", "d": "4"})
    renamed = secret.changes(data={"a": "1", "c": "2", "d": "5"})
    assert secret.data == {"a": b"1", "c": b"2", "d": b"5"}
    assert renamed.diff == {
        "before": {"data": {"a": "******", "b": "******", "d": "******"}},
        "after": {"data": {"a": "******", "c": "******", "d": "****** (changed)"}},
    }
    secret.changes(data={"e": ""}, append=True)
    secret.changes(labels={"only": "metadata"})
    assert sorted(secret.data) == ["a", "c", "d", "e"]
    secret.changes(data={})
    assert secret.data == {}


def test_an_update_keeps_the_type_and_other_peoples_metadata(secret, kube):
    owner = {"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": "1"}
    theirs = {"labels": {"l": "1"}, "annotations": {"a": "1"}, "ownerReferences": [owner]}
    made = kube.create("secrets", {"metadata": {"name": "it", **theirs}, "type": "custom/kind"})

    secret.changes(data={"k": "1"}, labels={"ours": True}, annotations={"note": 2})
    assert secret.stored["metadata"]["labels"] == {"l": "1", "ours": "true"}
    assert secret.stored["metadata"]["annotations"] == {"a": "1", "note": "2"}
    secret.changes(data={"k": "2"}, labels={"ours": None}, annotations={"note": None}, force=True)

    assert secret.stored["metadata"].items() >= {**theirs, "uid": made["metadata"]["uid"]}.items()
    assert (secret.stored["type"], secret.data) == ("custom/kind", {"k": b"2"})


def test_a_tokens_own_keys_are_not_pruned(secret, kube):
    account = {"kubernetes.io/service-account.name": "robot"}
    secret.changes(type="kubernetes.io/service-account-token", annotations=account)
    kube.patch("secrets", "it", {"stringData": {"token": "t", "ca.crt": "c", "stray": "s"}})
    secret.changes(data={"extra": "e"})
    assert sorted(secret.data) == ["ca.crt", "extra", "token"]


def test_twenty_writers_lose_nothing(secret):
    def append(number):
        return secret.run(data={f"key{number}": "value"}, append=True).outcome

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(append, range(20))) == ["changed"] * 20
    assert set(secret.data) == {f"key{number}" for number in range(20)}


def test_only_list_returns_values(secret, kube):
    binary = base64.b64encode(b"\xff\xfe").decode()
    manifest = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "it"}}
    manifest |= {"stringData": {"text": "pin"}, "data": {"binary": binary}}
    kube.kubectl("apply", "-f", "-", stdin=json.dumps(manifest))

    kept = secret.run(debug=True)
    assert kept.raw["module_results"]["server"] == kube.url
    assert kept.raw["module_results"]["data_keys"] == ["binary", "text"]
    assert any(r.endswith("/secrets/it") for r in kept.raw["module_results"]["requests"])
    assert "pin" not in kept.output and "cGlu" not in kept.output

    listed = secret.run(state="list", decode=True)
    found = listed.raw["module_results"]
    assert (found["results"], found["decoded"]) == ([secret.stored], {"text": "pin"})
    assert "binary" in listed.raw["warnings"][0]

    [everything] = secret.run(state="list", name=None).raw["module_results"]["results"]
    assert everything["items"] == [secret.stored]
    missing = secret.run(state="list", name="other").raw["module_results"]
    assert (missing["results"], missing["exists"], missing["returncode"]) == ([{}], False, 0)


def test_a_lack_of_rights_is_an_error_in_check_mode_too(secret, kube):
    secret.changes(data={"a": "1"})
    limited = {"context": "lab-limited"}
    for state in ("present", "absent", "list"):
        secret.refuses("forbidden", state=state, **limited)
    kube.grant(["get"], ["secrets"])
    secret.stays(data={"a": "1"}, **limited)
    secret.refuses("forbidden", data={"a": "2"}, **limited)
    secret.refuses("forbidden", state="absent", **limited)
    kube.grant(["create"], ["secrets"])
    secret.refuses("cannot delete", type="other/kind", force=True, **limited)


def test_check_mode_fails_where_the_server_would_refuse(secret):
    secret.refuses("tls.key", type="kubernetes.io/tls", data={"tls.crt": "x"})
    secret.refuses("1048576", data={"big": "x" * 1_100_000})
    secret.refuses("not a valid Kubernetes name", name="../configmaps/it")


def test_a_missing_namespace_is_only_a_warning_in_check_mode(secret):
    nowhere = {"namespace": lab.unique_name(), "data": {"a": "1"}}
    preview = secret.run(check=True, **nowhere)
    assert preview.outcome == "changed" and "namespace" in preview.raw["warnings"][0]
    assert "create the namespace" in secret.run(**nowhere).outcome


def test_a_404_from_elsewhere_does_not_mean_absent(secret, kube_proxy):
    kube_proxy.inject("GET", Answer(404, b"404 page not found"), times=math.inf)
    secret.refuses("404", state="absent")


def test_a_certificate_and_an_exec_plugin_sign_in(secret, kube, sandbox):
    secret.changes(data={"a": "1"}, context="lab-cert")

    version = "client.authentication.k8s.io/v1"
    token = kube.credentials["Authorization"].removeprefix("Bearer ")
    answer = {"apiVersion": version, "kind": "ExecCredential", "status": {"token": token}}
    printer = {"command": "cat", "args": [str(sandbox.write("answer.json", json.dumps(answer)))]}
    config = lab.kubeconfig()
    plugin = {"apiVersion": version, "interactiveMode": "Never", **printer}
    config["users"] = [{"name": "lab", "user": {"exec": plugin}}]
    secret.changes(data={"a": "2"}, kubeconfig=str(sandbox.write("config", config)))

    secret.refuses("nowhere", context="nowhere")
    secret.refuses("no such file", kubeconfig="absent")
    secret.refuses("no current context", kubeconfig=str(sandbox.write("empty", "")))
