"""What only Salt has: slots, the pillar, rendering, and its own keywords."""

import os
import pwd
import shutil

import pytest

from harness import lab, manual
from harness.salt import state

KEPT = {"password": b"live-password"}


@pytest.fixture
def present(kube):
    kube.create(
        "secrets", {"metadata": {"name": "it"}, "stringData": {"password": "live-password"}}
    )

    def body(function="oc_secret.present", **args):
        return state(function, **{"name": "it", "namespace": kube.namespace, **args})

    return body


def test_a_slot_that_gives_nothing_loses_nothing(salt, kube, present):
    salt.set_pillar({"database": {"password": "new"}, "nothing": None})
    missing = "__slot__:salt:pillar.raw(databse)"
    cases = {
        "misspelt": present(data=missing),
        "null": present(data="__slot__:salt:pillar.raw(nothing)"),
        "one-key": present(data={"password": "__slot__:salt:pillar.get(databse)"}),
        "suffix": present(data={"password": "__slot__:salt:pillar.get(databse) ~ '@host'"}),
        "label": present(labels={"app": "__slot__:salt:pillar.raw(nothing)"}),
        "config-map": present("oc_configmap.present", data=missing),
        "stack": state("heat.deployed", template="salt://none", params=missing, update=True),
        "no-function": present(data={"password": "__slot__:salt:pilar.raw(database)"}),
        "too-deep": present(generate={"a": {"characters": "__slot__:salt:test.echo(abc)"}}),
        "listener": present(
            data={"password": "__slot__:salt:pillar.get(databse)"}, listen=[{"test": "cause"}]
        ),
    }
    results = salt.states({"cause": state("test.succeed_with_changes"), **cases})
    assert [r.failed and "slot" in r.message for r in results[1:]] == [True] * 11, results
    assert (kube.data("it"), kube.names("configmaps")) == (KEPT, [])

    assert [result.outcome for result in salt.states({"it": present(data={})})] == ["changed"]
    assert kube.data("it") == {}


def test_data_pillar_and_rendering(salt, kube, sandbox, present):
    salt.set_pillar({"shop": {"database": {"password": "from-the-pillar"}, "token": "a-token"}})
    sandbox.write("shop/settings.ini", "user={{ user }}\ntoken={{ pillar.shop.token }}\n")
    sls = manual.example("docs/files.md", "data_pillar")
    sandbox.write("shop.sls", sls.replace("namespace: shop", f"namespace: {kube.namespace}"))
    assert [result.outcome for result in salt.apply("shop")] == ["changed"]
    settings = b"user=shop\ntoken=a-token\n"
    assert kube.data("database") == {"password": b"from-the-pillar", "settings.ini": settings}
    assert sandbox.files_holding("from-the-pillar") + sandbox.files_holding("a-token") == []

    cases = {
        "shop:databse is missing or empty": present(data_pillar="shop:databse"),
        "got null": present(data_pillar=None, generate={"other": {}}),
        "remove_keys": present("oc_secret.absent", data_pillar="shop:database", append=True),
        "not a mapping": present(data_pillar="shop:token"),
        "in both": present(data_pillar={"a": "shop:token"}, data={"a": "1"}),
        "'user' is undefined": present(files=["salt://shop/settings.ini"], renderer="jinja"),
    }
    for words, result in zip(cases, salt.states(cases), strict=True):
        assert result.failed and words in result.message
        assert "token=" not in result.output
    assert kube.data("it") == KEPT

    items = [
        {"name": "it", "state": s, "data_pillar": "shop:database"} for s in ("present", "absent")
    ]
    results = salt.states({i["state"]: present("oc_secrets.present", secrets=[i]) for i in items})
    assert [result.outcome for result in results] == ["changed"] * 2
    assert kube.names("secrets") == ["database"]


def test_the_keywords_of_unless_and_listen(salt, kube, sandbox, present):
    sandbox.write("folder/value", "text")
    keywords = {"cwd": str(sandbox.root / "folder"), "shell": "/bin/sh", "unless": "test -z $A"}
    limited = [{"A": "1"}, {"K8S_AUTH_CONTEXT": "lab-limited"}]
    results = salt.states(
        {
            "allowed": present(files=["value"], env={"A": "1"}, **keywords),
            "limited": present(env=limited, **keywords),
            "listens": present(data={"key": "1"}, listen=[{"oc_secret": "undoes"}]),
            "undoes": present(data={"key": "2"}),
        }
    )
    assert 'User "limited"' in results.pop(1).outcome
    assert [result.outcome for result in results] == ["changed"] * 4
    assert kube.data("it") == {"key": b"1"}


def test_runas(salt, kube, sandbox, present):
    user, binary = pwd.getpwnam("daemon"), sandbox.folder / "tenon"
    shutil.copy(lab.BIN / "tenon", binary)
    sandbox.folder.chmod(0o755)
    salt.config["tenon.binary"] = str(binary)
    private = sandbox.write("private", "root's")
    private.chmod(0o600)
    config = str(sandbox.write("kubeconfig", lab.kubeconfig()))
    as_user = {"runas": user.pw_name, "kubeconfig": config}
    cases = {
        "no such user": present(runas="nobody-at-all"),
        "permission denied": present(files=[str(private)], **as_user),
        "there is none": present(runas=user.pw_name),
        "changed": present(data={"key": "1"}, **as_user),
    }
    for words, result in zip(cases, salt.states(cases), strict=True):
        is_refused = os.geteuid() != 0 and words != "no such user"
        assert ("does not run as root" if is_refused else words) in result.outcome


def test_get(salt, kube, present):
    assert salt.call("oc_secret.get", "it", "password", kube.namespace) == "live-password"
    missing = salt.command("oc_secret.get", "it", "pasword", kube.namespace)
    assert missing.returncode and 'did you mean "password"' in missing.stderr
    slot = f"__slot__:salt:oc_secret.get(it, password, {kube.namespace})"
    salt.states({"other": present(name="other", data={"password": slot})})
    assert kube.data("other") == KEPT
