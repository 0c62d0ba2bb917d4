"""The connection tenon.cloud.ssh, against a real sshd and real containers."""

import base64
import json
import random
import re

import pytest

from harness import containers
from harness.containers import KINDS, PASSWORD

metal = containers.metal
site = containers.site

WHERE = 'echo "$(id -un)@$(cat /etc/place)"'
RAW = {"raw": WHERE}
SHELL = {"shell": WHERE}
RESET = {"meta": "reset_connection"}
NOT_PIPELINED = {"vars": {"ansible_pipelining": False}}

each_kind = pytest.mark.parametrize("kind", KINDS)


def places(results):
    """Return who ran WHERE and where, or why it failed."""
    return [r.outcome if r.failed else r.raw["stdout"].strip() for r in results]


def outcomes(results):
    return [result.outcome for result in results]


def fetch(source, destination, **options):
    return {"fetch": {"src": source, "dest": str(destination), "flat": True, **options}}


@pytest.mark.trial("containers")
@each_kind
def test_files_move_in_and_out_of_the_container(site, metal, sandbox, kind):
    large = random.Random(1).randbytes(11_000_000)
    sandbox.write("large", large)
    sandbox.write("empty", "")
    sandbox.write("greeting.j2", "héllo {{ inventory_hostname }}\n")
    odd = "/srv/it's a `file`"
    metal.path(kind, "/srv/link").symlink_to("/etc/place")
    back = sandbox.root / "back"

    results = site.run(
        (kind, {"copy": {"src": "large", "dest": odd}}),
        (kind, {"copy": {"src": "empty", "dest": "/srv/empty"}}),
        (kind, {"template": {"src": "greeting.j2", "dest": "/srv/greeting"}}),
        (kind, fetch(odd, back / "large")),
        (kind, fetch("/srv/empty", back / "empty")),
        (kind, fetch("/srv/link", back / "link", validate_checksum=False)),
    )

    assert outcomes(results) == ["changed"] * 6
    assert metal.path(kind, odd).read_bytes() == (back / "large").read_bytes() == large
    assert metal.path(kind, "/srv/empty").read_bytes() == (back / "empty").read_bytes() == b""
    assert metal.path(kind, "/srv/greeting").read_text() == f"héllo {kind}\n"
    assert not metal.path("metal", odd).exists()
    assert (back / "link").read_text() == kind, "an absolute link resolves in the container"


@pytest.mark.trial("containers")
@each_kind
def test_commands_run_in_the_container_as_the_user_asked_for(site, metal, kind):
    site.hosts["app"] = metal.container(
        kind, container_user="app", ansible_become_password=PASSWORD
    )
    site.hosts["odd"] = metal.container(kind, container_user="o'dd $user")
    to_other = {"become": True, "become_user": "other"}

    *results, failure = site.run(
        (kind, SHELL),
        (kind, {**SHELL, **NOT_PIPELINED}),
        (kind, {**SHELL, **to_other}),
        (kind, {**SHELL, **to_other, "become_method": "su"}),
        ("app", {**SHELL, "become": True}),
        ("app", {**SHELL, **to_other, **NOT_PIPELINED}),
        ("app", {**SHELL, "become": True, "become_method": "su"}),
        ("odd", RAW),
        (kind, {"raw": "echo out; echo err >&2; exit 7"}),
    )

    users = ["root", "root", "other", "other", "root", "other", "root", "o'dd $user"]
    assert places(results) == [f"{user}@{kind}" for user in users]
    assert [failure.raw[key] for key in ("rc", "stdout", "stderr")] == [7, "out\n", "err\n"]


@pytest.mark.trial("containers")
@each_kind
def test_a_tenon_module_runs_in_the_container(site, metal, kube, kind):
    metal.give_kubeconfig(kind)
    site.hosts["careful"] = {**metal.login("careful"), "ansible_become_password": PASSWORD}
    site.hosts["app"] = metal.container(kind, physical_host="careful", container_user="app")

    def secret(name):
        source = {"kubeconfig": "/srv/kubeconfig", "files": [{"path": "/etc/place"}]}
        return {"tenon.cloud.oc_secret": {"name": name, "namespace": kube.namespace, **source}}

    results = site.run(
        (kind, secret("root")),
        (kind, secret("root")),
        (kind, {**secret("other"), "become": True, "become_user": "other"}),
        ("app", secret("app")),
    )

    assert outcomes(results) == ["changed", "ok", "changed", "changed"]
    for user in ("root", "other", "app"):
        assert base64.b64decode(kube.get("secrets", user)["data"]["place"]).decode() == kind
        assert list(metal.path(kind, f"/home/{user}/.cache/tenon/bin").iterdir())


@pytest.mark.trial("containers")
@each_kind
def test_delegation_reaches_containers_hosts_and_bare_addresses(site, metal, kind):
    # Known by its inventory name alone, which differs from that of the host that delegates.
    unnamed = metal.container(kind)
    name = unnamed.pop("container_name", "jail")
    site.hosts[name] = unnamed
    login = {key: value for key, value in metal.login().items() if key != "ansible_host"}
    dialled = {"raw": "echo $SSH_CONNECTION", "delegate_to": metal.other_address, "vars": login}

    inward, outward, named, loop, bare = site.run(
        ("metal", {**SHELL, "delegate_to": name}),
        (kind, {**SHELL, "delegate_to": "{{ physical_host }}"}),
        (name, RAW),
        (kind, {**RAW, "delegate_to": "{{ item }}", "loop": ["lxc", "metal", "nspawn", "chroot"]}),
        (kind, dialled),
    )

    assert places([inward, outward, named]) == [f"root@{kind}", "root@metal", f"root@{kind}"]
    visited = [item["stdout"].strip() for item in loop.raw["results"]]
    assert visited == ["root@lxc", "root@metal", "root@nspawn", "root@chroot"]
    assert bare.raw["stdout"].split()[2] == metal.other_address


def test_the_strategy_and_containers_together(site, metal, sandbox, kube):
    sandbox.env.update(ANSIBLE_STRATEGY="tenon.cloud.linear", ANSIBLE_VERBOSITY="1")
    metal.give_kubeconfig("nspawn")
    source = {"kubeconfig": "/srv/kubeconfig", "files": [{"path": "/etc/place"}]}
    secret = {"tenon.cloud.oc_secret": {"name": "where", "namespace": kube.namespace, **source}}
    not_lxc = {"raw": f"touch /srv/not-lxc; {WHERE}", "when": "inventory_hostname != 'lxc'"}

    *some, outward, stored = site.run(
        (",".join(KINDS), not_lxc),
        ("lxc", {**RAW, "delegate_to": "{{ physical_host }}"}),
        ("lxc", {**secret, "delegate_to": "nspawn"}),
    )

    assert sorted(places(some)) == ["root@chroot", "root@nspawn"]
    assert [metal.path(kind, "/srv/not-lxc").exists() for kind in KINDS] == [False, True, True]
    assert places([outward]) == ["root@metal"]
    assert (stored.outcome, kube.data("where")) == ("changed", {"place": b"nspawn"})
    assert "<lxc> Skipped in the controller" in stored.output
    assert f"Physical host metal is at {metal.address}" in stored.output


def test_a_host_and_its_containers_share_one_connection(site):
    everywhere = ["metal", *KINDS]

    results = site.run(*[(host, RAW) for host in everywhere])

    assert places(results) == [f"root@{place}" for place in everywhere]
    assert site.logins == ["root"]


def test_reset_connection_resets_that_of_the_physical_host(site, metal):
    steps = []
    for kind in KINDS:
        site.hosts[kind].update(ansible_port=metal.closed_port, ansible_user="app")
        steps += [(kind, RESET), (kind, RAW)]

    results = site.run(("metal", RAW), *steps)

    assert places(results) == [f"root@{place}" for place in ("metal", *KINDS)]
    assert site.logins == ["root"] * 4


def test_a_container_with_its_hosts_address_is_still_entered(site, metal):
    for kind in KINDS:
        site.hosts[kind].update(metal.login())

    assert places(site.run(*[(kind, RAW) for kind in KINDS])) == [f"root@{k}" for k in KINDS]


def test_the_port_user_and_key_are_those_of_the_physical_host(site, metal):
    own = {**metal.login("guest"), "ansible_port": metal.closed_port}
    site.hosts["lxc"].update(own, ansible_ssh_private_key_file="/no/key")
    site.hosts["lxc"]["login"] = site.hosts["nspawn"]["login"] = "guest"
    site.hosts["notes"] = {"sshd_port": metal.port}
    site.hosts["metal"].update(
        ansible_user="{{ login | default(of_task) }}", ansible_port="{{ hostvars.notes.sshd_port }}"
    )
    task = {**RAW, "vars": {"of_task": "deploy"}}

    results = site.run(("lxc", task), ("nspawn", {**task, "delegate_to": "lxc"}))

    assert places(results) == ["root@lxc"] * 2
    assert site.logins == ["deploy"]


def test_the_timeout_is_that_of_the_physical_host(site, sandbox):
    site.hosts["metal"]["ansible_timeout"], site.hosts["lxc"]["ansible_timeout"] = 71, 72
    sandbox.env["ANSIBLE_VERBOSITY"] = "3"

    [result] = site.run(("lxc", RAW))

    assert set(re.findall(r"ConnectTimeout=(\d+)", result.output)) == {"71"}


def test_a_task_or_play_chooses_the_login_that_the_physical_host_leaves_open(site):
    del site.hosts["metal"]["ansible_user"]
    site.hosts["lxc"]["ansible_user"] = "guest"
    careful = {"ansible_user": "careful", "ansible_become_password": PASSWORD}

    results = site.run(
        ("lxc", {**RAW, "remote_user": "deploy"}),
        ("metal", {**RAW, "remote_user": "deploy"}),
        ("nspawn", {**RAW, "vars": careful}),
    )

    assert places(results) == ["root@lxc", "deploy@metal", "root@nspawn"]
    assert site.logins == ["deploy", "careful"]


def test_a_physical_host_without_variables_takes_none_from_its_container(site, metal, sandbox):
    sandbox.env["ANSIBLE_PRIVATE_KEY_FILE"] = str(metal.key)
    site.hosts[metal.address] = {}
    site.hosts["lxc"].update(physical_host=metal.address, ansible_port=metal.closed_port)

    results = site.run(("lxc", {**RAW, "port": metal.port, "remote_user": "deploy"}))

    assert places(results) == ["root@lxc"]


def test_each_source_of_the_physical_hosts_address(site, metal):
    login = metal.login()
    good = login.pop("ansible_host")
    # Nothing listens on this address, so a wrong choice is refused.
    bad = good.removesuffix("1") + "3"
    sources = [
        ({"ansible_host": good, "container_address": bad, "address": bad}, {}),
        ({"container_address": good, "address": bad}, {}),
        ({"address": good}, {}),
        ({"ansible_host": bad}, {"physical_host_addrs": {"host3": good}}),
        ({}, {"physical_host_addr": good, "physical_host_addrs": {"host4": bad}}),
    ]
    for n, (of_host, of_container) in enumerate(sources):
        site.hosts[f"host{n}"] = {**login, **of_host}
        site.hosts[f"box{n}"] = metal.container("lxc", physical_host=f"host{n}", **of_container)
    site.hosts["box5"] = metal.container("lxc", physical_host=good, ansible_host=bad, **login)

    assert places(site.run(*[(f"box{n}", RAW) for n in range(6)])) == ["root@lxc"] * 6


def test_a_physical_host_behind_a_jump_host(site, metal):
    jump = f"ssh {site.ssh_args} -i {metal.key} -p {metal.port} -W %h:%p guest@{metal.address}"
    site.hosts["metal"].update(
        ansible_host=metal.other_address, ansible_ssh_common_args=f"-o ProxyCommand='{jump}'"
    )

    results = site.run(("lxc", RAW), ("lxc", {**RAW, "delegate_to": "nspawn"}))

    assert places(results) == ["root@lxc", "root@nspawn"]
    assert site.logins == ["guest", "root"]


@pytest.mark.trial("containers")
@pytest.mark.parametrize("login", ["root", "deploy", "careful"])
def test_any_login_moves_the_files_of_any_container_user(site, metal, sandbox, login):
    site.hosts["metal"]["ansible_user"] = login
    if login == "careful":
        site.hosts["metal"]["ansible_become_password"] = PASSWORD
    path = f"/home/app/from-{login}"
    steps = []
    for kind in KINDS:
        site.hosts[kind].update(container_user="app", ansible_user=login)
        steps.append((kind, {"copy": {"content": f"for {kind}", "dest": path}}))
        steps.append((kind, fetch(path, sandbox.root / kind)))

    results = site.run(*steps)

    assert outcomes(results) == ["changed"] * 6
    assert site.logins == [login]
    assert "transfer mechanism failed" not in results[0].output
    for kind in KINDS:
        stored = metal.path(kind, path)
        assert stored.read_text() == (sandbox.root / kind).read_text() == f"for {kind}"
        assert stored.stat().st_uid == metal.path(kind, "/home/app").stat().st_uid


def test_only_a_login_that_is_not_root_enters_by_sudo(site, metal):
    site.hosts["deploy"] = metal.login("deploy")
    site.hosts["lxc"]["ansible_become_method"] = "su"
    site.hosts["chroot"]["ansible_become_method"] = "su"
    site.hosts["jail"] = {**site.hosts["chroot"], "physical_host": "deploy"}
    # A chroot sees the host's processes.
    ancestors = {"raw": "p=$$; while [ $p -gt 1 ]; do ps -o comm= $p; p=$(ps -o ppid= $p); done"}

    plain, as_root, as_deploy = site.run(("lxc", SHELL), ("chroot", ancestors), ("jail", ancestors))

    assert places([plain]) == ["root@lxc"]
    assert {"sshd", "sudo"} & set(as_root.raw["stdout"].split()) == {"sshd"}
    assert "sudo" in as_deploy.raw["stdout"].split()


def test_a_container_that_cannot_be_entered_is_unreachable_and_nothing_runs(site, metal):
    site.hosts["guest"] = metal.login("guest")
    cases = [
        ("lxc", {"container_name": "gone"}, "container gone (lxc) on metal as root: lxc-attach"),
        ("nspawn", {"container_name": "nspawn"}, "no single running machine"),
        ("nspawn", {"container_name": "*"}, "no single running machine"),
        ("chroot", {"chroot_path": "/gone"}, "No such file or directory"),
        ("chroot", {"chroot_path": "/run/.."}, "root folder is that of the physical host"),
        ("chroot", {"chroot_path": "jail"}, "must be an absolute path"),
        ("lxc", {"container_tech": "docker"}, "container_tech must be lxc or nspawn"),
        ("lxc", {"container_name": "a; touch /tmp/ran"}, "a; touch /tmp/ran (lxc)"),
        ("lxc", {"container_user": "a; touch /tmp/ran"}, "does not exist"),
        ("lxc", {"container_user": "-"}, "must not start with a dash"),
        ("lxc", {"physical_host": "guest"}, "sudo: a password is required"),
    ]
    for n, (kind, variables, _) in enumerate(cases):
        site.hosts[f"box{n}"] = metal.container(kind, **variables)
    touch = {"command": "touch /tmp/ran"}
    more_than_ssh_buffers = {"command": {"cmd": "touch /tmp/ran", "stdin": "{{ 'x' * 5000000 }}"}}
    variants = [
        {**touch, **NOT_PIPELINED},
        {**touch, "become": True, "become_user": "other"},
        more_than_ssh_buffers,
        {"tenon.cloud.oc_secret": {"name": "never", "state": "list"}},
    ]

    results = site.run(
        *[(f"box{n}", touch) for n in range(len(cases))], *[("box0", task) for task in variants]
    )

    reasons = [reason for _, _, reason in cases + [cases[0]] * len(variants)]
    for result, reason in zip(results, reasons, strict=True):
        assert result.raw.get("unreachable"), result.raw
        assert reason in result.message
    assert not [place for place in ("metal", *KINDS) if metal.path(place, "/tmp/ran").exists()]


def test_an_async_task_outlives_its_entry(site):
    task = {**SHELL, "async": 600, "poll": 1}

    assert places(site.run(*[(kind, task) for kind in KINDS])) == [f"root@{k}" for k in KINDS]


def test_a_chroot_path_is_taken_as_written(site):
    site.hosts["chroot"]["chroot_path"] = "/run/lab/it's a $(folder)"

    assert places(site.run(("chroot", RAW))) == ["root@chroot"]


def test_a_host_that_is_no_container_gets_builtin_sshs_commands(site, metal, sandbox):
    calls = sandbox.root / "calls"
    recorder = sandbox.write("ssh", f'#!/bin/sh\necho "$*" >>{calls}\nexec ssh "$@"\n')
    recorder.chmod(0o755)
    login = {**metal.login("deploy"), "ansible_ssh_executable": str(recorder)}
    hosts = {
        "builtin": {**login, "ansible_connection": "ansible.builtin.ssh"},
        "plain": {**login, "container_user": "app", "container_tech": "unknown"},
        "on_metal": {**login, "physical_host": "host", "container_name": "host"},
    }
    site.hosts.update(hosts)

    results = site.run(*[(host, RAW) for host in hosts])

    assert places(results) == ["deploy@metal"] * 3
    builtin, *ours = calls.read_text().splitlines()
    assert ours == [builtin] * 2


def test_it_has_every_option_of_builtin_ssh(sandbox):
    names = ["ansible.builtin.ssh", "tenon.cloud.ssh"]
    done = sandbox.run("ansible-doc", "--type", "connection", "--json", *names)
    builtin, ours = (json.loads(done.stdout)[name]["doc"]["options"] for name in names)

    def sources(option):
        entries = [entry for key in ("vars", "env", "ini") for entry in option.get(key, [])]
        return option.get("default"), [entry.get("name") or entry["key"] for entry in entries]

    assert {name: sources(ours[name]) for name in builtin} == {
        name: sources(option) for name, option in builtin.items()
    }
