"""The installed tarball on awkward targets, by builtin ssh to a real sshd."""

import base64

import pytest

from harness import containers
from harness.containers import PASSWORD

pytest_plugins = ["harness.packages"]

metal = containers.metal
site = containers.site

SECRET = "over-ssh-Zk81"
HOMES = "/run/lab/home"
WRITABLE = ("/tmp", "/var/tmp", "/var/log", HOMES, "/run/lab/noexec", "/run/lab/bare/run")


@pytest.fixture
def store(site, metal, sandbox, kube, packages):
    """Stores a secret from each host, named after it, and checks the cluster and for leaks."""
    installed = sandbox.root / "collections"
    sandbox.env.update(ANSIBLE_COLLECTIONS_PATH=str(installed), ANSIBLE_VERBOSITY="3")
    del sandbox.env["ANSIBLE_TRANSPORT"], sandbox.env["ANSIBLE_PIPELINING"]
    done = sandbox.run("ansible-galaxy", "collection", "install", packages.tarball, "-p", installed)
    assert (installed / "ansible_collections/tenon/cloud/MANIFEST.json").exists(), done.stderr
    for place in ("metal", "bare"):
        metal.give_kubeconfig(place)

    def run(hosts, **keywords):
        site.hosts.update(hosts)
        args = {
            "name": "{{ inventory_hostname }}",
            "namespace": kube.namespace,
            "kubeconfig": "/srv/kubeconfig",
            "data": {"word": SECRET},
        }
        task = {"tenon.cloud.oc_secret": args, **keywords}
        results = dict(zip(hosts, site.run(*[(name, task) for name in hosts]), strict=True))

        tops = [metal.path("metal", top) for top in WRITABLE]
        assert all(top.is_dir() for top in tops)
        left = [file.read_bytes() for top in tops for file in top.rglob("*") if file.is_file()]
        for secret in (SECRET, base64.b64encode(SECRET.encode()).decode(), PASSWORD):
            assert not any(secret in result.output for result in results.values())
            assert not any(secret.encode() in content for content in left)
            assert sandbox.files_holding(secret) == []
        for name, result in results.items():
            if result.outcome == "changed":
                assert kube.data(name) == {"word": SECRET.encode()}
            else:
                assert kube.get("secrets", name) is None
        return results

    return run


def failures(results):
    return {name: r.outcome for name, r in results.items() if r.outcome != "changed"}


def becoming(user, method="sudo", password=PASSWORD):
    return {
        "ansible_become": True,
        "ansible_become_user": user,
        "ansible_become_method": method,
        "ansible_become_password": password,
    }


def copies(metal, folder):
    return list(metal.path("metal", folder).glob("tenon-*"))


def test_targets_that_lack_python_a_home_or_a_folder_for_programs(store, metal):
    users = ["bare", "homeless", "noexec_tmp", "noexec_home"]
    hosts = {user.replace("_", "-"): metal.login(user) for user in users}
    remedy = {"tenon_cache_dir": "/var/tmp/chosen"}

    results = store(
        {
            **hosts,
            "noexec-both": metal.login("noexec_both"),
            "noexec-homeless": metal.login("noexec_homeless"),
            "remedied": {**metal.login("noexec_homeless"), **remedy},
        }
    )

    refused = failures(results)
    assert refused.keys() == {"noexec-both", "noexec-homeless"}, refused
    for message in refused.values():
        assert "/run/lab/noexec/tenon-" in message
        assert "tenon_cache_dir" in message
    assert copies(metal, f"/run/lab/bare{HOMES}/bare/.cache/tenon/bin")
    assert copies(metal, f"{HOMES}/noexec_tmp/.cache/tenon/bin")
    assert copies(metal, "/var/tmp/chosen")
    uid = metal.path("metal", f"{HOMES}/noexec_home").stat().st_uid
    assert copies(metal, f"/tmp/tenon-{uid}")


def test_become(store, metal):
    results = store(
        {
            "to-root": {**metal.login("deploy"), **becoming("root", password=None)},
            "to-another": {**metal.login("deploy"), **becoming("guest", password=None)},
            "with-password": {**metal.login("careful"), **becoming("deploy")},
            "by-su": {**metal.login("guest"), **becoming("careful", "su")},
            "to-homeless": {**metal.login("careful"), **becoming("homeless")},
            "no-password": {**metal.login("careful"), **becoming("root", password=None)},
            "wrong-password": {**metal.login("careful"), **becoming("root", password="wrong")},
        }
    )

    refused = failures(results)
    assert refused.keys() == {"no-password", "wrong-password"}, refused
    assert "Missing sudo password" in refused["no-password"]
    assert "Incorrect sudo password" in refused["wrong-password"]
    for user in ("root", "guest", "deploy", "careful"):
        [kept] = copies(metal, f"{HOMES}/{user}/.cache/tenon/bin")
        assert kept.stat().st_uid == metal.path("metal", f"{HOMES}/{user}").stat().st_uid


def test_a_forced_terminal(store, metal, sandbox):
    insisting = sandbox.write(
        "ssh",
        '#!/bin/sh\nfor word; do shift; [ "$word" = -T ] || set -- "$@" "$word"; done\n'
        'exec ssh -tt "$@"\n',
    )
    insisting.chmod(0o755)
    root, careful = metal.login(), {**metal.login("careful"), **becoming("root")}

    results = store(
        {
            "flag": {**root, "ansible_ssh_extra_args": "-tt"},
            "option": {**careful, "ansible_ssh_common_args": "-o RequestTTY=force"},
            "wrapper": {**root, "ansible_ssh_executable": str(insisting)},
            "requiretty": {**metal.login("strict"), **becoming("root")},
            "requiretty-no-password": {**metal.login("strict"), **becoming("root", password=None)},
        }
    )

    refused = failures(results)
    assert refused.keys() == {"wrapper", "requiretty", "requiretty-no-password"}, refused
    for message in refused.values():
        assert "only in a terminal" in message
        assert "requiretty" in message


def test_async_is_refused_before_any_login(store, site, metal):
    results = store({"background": metal.login()}, **{"async": 60, "poll": 0})

    assert "Remove async" in failures(results)["background"]
    assert site.logins == []
