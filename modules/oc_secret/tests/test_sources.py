"""Each way to give a secret its data, byte for byte."""

import base64
import json
import re

import pytest

from harness.tls import self_signed

EVERY_BYTE = bytes(range(256))


def test_text_and_base64_are_never_guessed(secret):
    secret.changes(data={"text": "dGVzdA=="}, data_base64={"encoded": "dGVz\ndA==\n"})
    assert secret.data == {"text": b"dGVzdA==", "encoded": b"test"}
    secret.refuses("not text in base64", data_base64={"a": "plain text!"})


def test_what_yaml_has_respelled_is_not_stored_silently(secret):
    assert "quotes" in secret.changes(data={"port": 5432}).raw["warnings"][0]
    assert secret.data == {"port": b"5432"}
    for respelled in (1.1, True, None, {"a": 1}):
        secret.refuses("expected text", data={"a": respelled})
    assert "hunter2" not in secret.refuses("not valid", data={"a:hunter2": None}).output


def test_the_old_sources(secret, sandbox):
    secret.changes(
        files=[{"name": "bytes", "path": str(sandbox.write("any", EVERY_BYTE))}],
        contents=[{"path": "/some/where/config.json", "data": '{"a":  1}\n'}],
    )
    assert secret.data == {"bytes": EVERY_BYTE, "config.json": b'{"a":  1}\n'}
    secret.refuses("given twice", files=["any"], data={"any": ""})


@pytest.mark.parametrize(
    ("ours", "kubectls"),
    [
        ({"from_dir": "folder"}, ["generic", "it", "--from-file={root}/folder"]),
        ({"from_env_file": "env"}, ["generic", "it", "--from-env-file={root}/env"]),
        (
            {"docker_registry": {"server": "r.example.org", "user": "me", "password": "<é&>"}},
            [
                *("docker-registry", "it", "--docker-server=r.example.org"),
                *("--docker-username=me", "--docker-password=<é&>"),
            ],
        ),
        (
            {"tls": {"cert_file": "web.crt", "key_file": "web.key"}},
            ["tls", "it", "--cert={root}/web.crt", "--key={root}/web.key"],
        ),
    ],
    ids=["folder", "env", "registry", "tls"],
)
def test_a_source_gives_what_kubectl_gives(ours, kubectls, secret, kube, sandbox):
    for name, content in {"a": EVERY_BYTE, ".hidden": "", "below/skipped": "x"}.items():
        sandbox.write(f"folder/{name}", content)
    sandbox.write("env", '\ufeff# Note\r\n  A=1=2\r\nB="quoted" \r\n\r\nC=')
    self_signed(sandbox.root, "web")
    secret.changes(**ours)
    made = secret.stored

    kube.kubectl("delete", "secret", "it")
    kube.kubectl("create", "secret", *(word.format(root=sandbox.root) for word in kubectls))

    assert (secret.stored["type"], secret.stored["data"]) == (made["type"], made["data"])


def test_a_key_that_is_not_the_certificates_is_refused(secret, sandbox):
    ours, other = self_signed(sandbox.root, "ours"), self_signed(sandbox.root, "other")
    secret.refuses("does not match", tls={"cert_file": ours.cert, "key_file": other.key})
    pem = (sandbox.root / "ours.key").read_text()
    for pasted in (pem, pem.replace("\n", " "), base64.b64encode(pem.encode()).decode()):
        refused = secret.refuses("content", tls={"cert_file": ours.cert, "key_file": pasted})
        assert pasted[30:60] not in refused.output


def test_a_source_that_came_out_empty_does_not_empty_the_secret(secret, sandbox):
    secret.changes(data={"a": "1"})
    sandbox.write("nothing/below/env", "# The step that fills this failed.\n")
    for source in ("data", "from_dir", "from_env_file"):
        secret.refuses("empty text", **{source: ""})
    hollow = {
        "files": "",
        "generate": {},
        "from_dir": "nothing",
        "from_env_file": "nothing/below/env",
    }
    for source, given in hollow.items():
        secret.refuses("give data: {}", **{source: given})


def test_a_generated_value_is_made_once(secret):
    made = secret.changes(generate={"pin": {"length": 99, "characters": "0-2"}, "key": None})
    first = secret.data
    assert (len(first["pin"]), set(first["pin"])) == (99, set(b"012"))
    assert re.fullmatch(rb"\w{32}", first["key"])
    assert first["key"].decode() not in made.output

    secret.changes(generate={"key": {"length": 8}}, data={"user": "me"})
    assert secret.data == {"key": first["key"], "user": b"me"}


def test_a_lone_docker_key_sets_the_type_of_a_new_secret(secret):
    secret.changes(data={".dockerconfigjson": json.dumps({"auths": {}})})
    assert secret.stored["type"] == "kubernetes.io/dockerconfigjson"
    other = secret.changes(data={".dockercfg": "{}"}, append=True)
    assert "keeps its type" in other.raw["warnings"][0]


def test_salt_sources(salt, kube, sandbox):
    sandbox.write("folder/a", EVERY_BYTE)
    sandbox.write("folder/empty", "")
    sandbox.write("env", "B=2\n")
    args = {"from_dir": "salt://folder", "from_env_file": "salt://env", "files": ["salt://env"]}
    result = salt.run("oc_secret", {"name": "it", "namespace": kube.namespace, **args})
    assert result.outcome == "changed"
    assert kube.data("it") == {"a": EVERY_BYTE, "empty": b"", "B": b"2", "env": b"B=2\n"}
    assert salt.call("oc_secret.list", "it", kube.namespace, "decode=True")["decoded"]["B"] == "2"


def test_delete_after_waits_for_a_real_success(secret, sandbox):
    file = sandbox.write("key", "value")
    (sandbox.root / "link").symlink_to(file)
    for path in ("key", str(sandbox.root / "link"), str(sandbox.root)):
        secret.refuses("absolute paths of plain files", files=[path], delete_after=True)
    args = {"files": [str(file)], "delete_after": True}
    secret.refuses("tls.crt", **args, type="kubernetes.io/tls")
    secret.changes(files=[str(file)])
    assert secret.run(check=True, **args).outcome == "ok"
    assert file.exists()

    assert secret.run(**args).outcome == "ok"
    assert not file.exists()
