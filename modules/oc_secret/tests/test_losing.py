"""Tasks that would select, delete or store something else than their user meant."""

import json
from base64 import b64decode, b64encode, encodebytes

import pytest

from harness.proxy import Answer

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
DATA = {"a": "first-value", "b": "second-value"}


def listed(secret, **args):
    result = secret.run(**{"name": None, "state": "list", **args})
    [found] = result.raw["module_results"]["results"]
    return [item["metadata"]["name"] for item in found["items"]]


def test_a_list_has_only_what_its_labels_type_and_selector_select(secret, kube):
    secret.run(name="web", labels={"app": "web", "live": True})
    secret.run(name="db", labels={"app": "db"}, type="example.org/db")
    assert listed(secret) == ["db", "web"]
    assert listed(secret, labels={"live": True}) == ["web"]
    assert listed(secret, type="example.org/db") == ["db"]
    assert listed(secret, label_selector="app in (db, other),!live") == ["db"]
    assert listed(secret, label_selectors=["app", "app!=db"]) == ["web"]
    named = secret.run(name="db", state="list", labels={"app": "web"})
    assert not named.raw["module_results"]["exists"]


def test_a_deletion_that_reads_as_less_is_refused(secret):
    task = {"data": DATA, "labels": {"app": "web"}}
    secret.changes(**task)
    secret.refuses("remove_keys", state="absent", append=True, data={"a": "x"})
    secret.refuses("remove_keys", state="absent", remove_keys=["a"])
    secret.refuses("labels (app)", state="absent", labels={"app": "other"})
    secret.refuses("its type", state="absent", type="kubernetes.io/tls")
    secret.stays(state="absent", label_selector="app=other")
    for empty in ("", None, [], [""]):
        secret.refuses("label_selector", state="absent", name="*", label_selector=empty)
    for unset in ("", None):
        secret.refuses("name is required", state="absent", name=unset, label_selector="app")
    secret.refuses("name is required", state="absent", name="*", labels={"app": "web"})
    secret.refuses("type is empty", state="absent", name="*", label_selector="app", type="")
    secret.refuses("needs state list or absent", label_selector="app=web")

    switched = secret.changes(**task, state="absent", force=False)
    assert switched.raw["warnings"] == ["These options have no effect with state absent: data."]


def test_a_selector_deletes_what_it_selects(secret, kube):
    for name, app in (("it", "web"), ("also", "web"), ("other", "db")):
        secret.run(name=name, labels={"app": app})
    secret.changes(name="*", state="absent", label_selector="app=web")
    assert kube.names("secrets") == ["other"]


@pytest.mark.parametrize("field", ["data", "stringData"])
def test_kubectls_copy_loses_an_old_value_and_keeps_its_key(secret, kube, field):
    def apply(data):
        if field == "data":
            data = {key: b64encode(text.encode()).decode() for key, text in data.items()}
        manifest = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "it"}, field: data}
        kube.kubectl("apply", "-f", "-", stdin=json.dumps(manifest))
        return data

    applied = apply(DATA)
    secret.stays(data=DATA)
    secret.changes(data={**DATA, "a": "rotated-value"})
    annotation = secret.stored["metadata"]["annotations"][LAST_APPLIED]
    assert json.loads(annotation)[field] == {**applied, "a": ""}
    if field == "data":
        apply({"b": DATA["b"]})
        assert secret.data.keys() == {"b"}


def test_the_servers_warnings_are_shown(secret):
    data = {"tls.crt": "notacert", "tls.key": "notakey"}
    for check in (True, False):
        [warning] = secret.run(check=check, type="kubernetes.io/tls", data=data).raw["warnings"]
        assert "The API server warns" in warning and "PEM" in warning


def test_a_value_that_a_later_line_closes_is_refused(secret, sandbox):
    broken = sandbox.write("broken.env", 'A=1\nKEY="Zmlyc3Q\nc2Vjb25k="\n')
    result = secret.refuses("line 2 opens a quote that line 3 closes", from_env_file=str(broken))
    assert "c2Vjb25k" not in result.output and "Zmlyc3Q" not in result.output
    secret.refuses("line 1 opens", from_env_file=str(sandbox.write("hash.env", 'A="1\n#2"\n')))
    secret.changes(from_env_file=str(sandbox.write("lone.env", 'A="1\nB="2"\nC=it\'s\n')))
    assert secret.data == {"A": b'"1', "B": b'"2"', "C": b"it's"}


def test_base64_on_two_lines_is_refused_or_gets_a_warning(secret, sandbox):
    def wrapped(value):
        return str(sandbox.write("wrapped.env", b"KEY=" + encodebytes(value)))

    result = secret.refuses(
        "the end of line 1's base64", from_env_file=wrapped(b"x" * 57 + b"tail")
    )
    assert "dGFpbA" not in result.output
    result = secret.changes(from_env_file=wrapped(b"x" * 57 + b64decode("API=")))
    assert "could be the end of line 1's base64" in result.raw["warnings"][0]
    assert secret.data["API"] == b""


def test_a_vault_is_never_stored_as_ciphertext(secret, sandbox):
    vault = sandbox.write("folder/vault", "$ANSIBLE_VAULT;1.1;AES256\n6162\n")
    for source in ({"files": [str(vault)]}, {"from_dir": str(vault.parent)}):
        secret.refuses("files_from: controller", **source)


def test_bytes_that_json_cannot_carry_are_refused(secret):
    secret.refuses("data holds bytes that are not UTF-8", data={"key": "\udcff\udcfe"})
    secret.changes(data={"key": "😀 \\udcff"})
    assert secret.data == {"key": "😀 \\udcff".encode()}


def test_a_page_that_is_too_large_is_asked_for_in_smaller_ones(secret, kube_proxy):
    secret.run()
    kube_proxy.inject(r"limit=500", Answer(200, b" " * (65 << 20)))
    assert listed(secret) == ["it"]
