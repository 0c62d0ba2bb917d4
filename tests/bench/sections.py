"""What is compared with what, and the goals."""

import os
import shlex

import work
from bare import BareRequests
from fronts import Playbook, Salt, Script
from measure import Case, interleave
from meters import KUBERNETES, LAG, OPENSTACK, PAUSE, POLLING, lag, line_count
from report import Goal, Section, faster
from sshd import CALLS, playbook_over_ssh
from workspace import credentials, write

STACK, PEER_STACK = "tenon.cloud.heat_stack", "openstack.cloud.stack"
SECRET, PEER_SECRET = "tenon.cloud.oc_secret", "kubernetes.core.k8s"
PING, DEBUG = "ansible.builtin.ping", "ansible.builtin.debug"
PEER_CHECK = f"{PEER_STACK} --check"
BINARY, BARE = "tenon heat_stack", "Bare HTTP requests"
SECRET_STATE, PEER_SECRET_STATE = "oc_secret.present", "saltext-kubernetes, on Salt 3006"

TENON = Script(succeeded=r'^\{"changed": ', changed=r'^\{"changed": true')


def stack(runs: int) -> Section:
    play, check = Playbook(), Playbook("--check")
    ours, peers = {STACK: work.stack("bench")}, {PEER_STACK: work.stack("bench-peer")}
    uncached = {STACK: work.stack("bench", token_cache=False)}
    client = Script(succeeded="^UPDATE_COMPLETE$", changed="^UPDATE_COMPLETE$")
    update = "openstack stack update bench-peer --wait --format value --column stack_status"
    update += f" --template {shlex.quote(work.template())}"
    cases = [
        Case(STACK, play, ours, 30, meters=OPENSTACK),
        Case(f"{STACK} --check", check, ours, 20, meters=OPENSTACK),
        Case(f"{STACK}, token_cache: false", play, uncached, 5, meters=OPENSTACK),
        Case(PEER_STACK, play, peers, 2, changes=True, meters=POLLING),
        Case(PEER_CHECK, check, peers, 3, changes=True, meters=OPENSTACK),
        Case("openstack stack update --wait", client, update, 1, changes=True, meters=POLLING),
        Case(DEBUG, play, {DEBUG: {"msg": "hello"}}, 30),
        Case(BARE, BareRequests(), "bench", 30),
    ]
    found = interleave(cases, runs)
    paused = 100 * found[PEER_STACK].median(PAUSE) / found[PEER_STACK].median()
    over_floor = found[STACK].median() / (found[DEBUG].median() + found[BARE].median())
    goals = [
        Goal(
            f"Unchanged stack, against {DEBUG} plus the bare requests",
            over_floor,
            "times as long",
            "at most",
            1.1,
        ),
        faster(f"Unchanged stack, against {PEER_STACK}", found[STACK], found[PEER_STACK], 65),
        Goal(f"The share of {PEER_STACK}'s time that is a pause", paused, "%"),
        faster(f"Unchanged stack, against {PEER_CHECK}", found[STACK], found[PEER_CHECK], 16),
    ]
    return Section("An unchanged stack", found, goals)


def secret(runs: int) -> Section:
    play = Playbook()
    peers = {PEER_SECRET: {"definition": work.secret_manifest("bench-peer")}}
    cases = [
        Case(SECRET, play, {SECRET: work.secret("bench")}, 40, meters=KUBERNETES),
        Case(PEER_SECRET, play, peers, 3, meters=KUBERNETES),
        Case(DEBUG, play, {DEBUG: {"msg": "hello"}}, 40),
        Case("tenon oc_secret", TENON, work.command("oc_secret", work.secret("bench")), 40),
    ]
    found = interleave(cases, runs)
    goal = faster(f"Unchanged secret, against {PEER_SECRET}", found[SECRET], found[PEER_SECRET], 30)
    return Section("An unchanged secret", found, [goal])


def create(runs: int) -> Section:
    log = write("ansible.log", "")
    play = Playbook(ANSIBLE_LOG_PATH=str(log))
    ours, peers = {**OPENSTACK, LAG: lag(log)}, {**POLLING, LAG: lag(log)}
    cases = [
        Case(STACK, play, lambda: {STACK: work.new_stack()}, 3, True, ours),
        Case(PEER_STACK, play, lambda: {PEER_STACK: work.new_stack()}, 1, True, peers),
    ]
    found = interleave(cases, runs)
    goals = [
        faster(f"Creating a stack, against {PEER_STACK}", found[STACK], found[PEER_STACK], 5),
        Goal("Back after Heat finishes", found[STACK].median(LAG), "ms", "at most", 300),
    ]
    return Section("Creating a small stack", found, goals)


def ssh(runs: int) -> Section:
    calls = {"ssh": line_count(CALLS)}
    with playbook_over_ssh() as play:
        cases = [
            Case(SECRET, play, {SECRET: work.secret("bench")}, 30, meters=calls | KUBERNETES),
            Case(PING, play, {PING: {}}, 10, meters=calls),
        ]
        found = interleave(cases, runs)
    goals = [
        faster(f"Unchanged secret over ssh, against {PING}", found[SECRET], found[PING], 4),
        Goal("Its ssh calls", found[SECRET].median("ssh"), "per task", "at most", 1),
    ]
    return Section("An unchanged secret over ssh", found, goals)


def binary(runs: int) -> Section:
    cases = [_binary_alone(), Case(BARE, BareRequests(), "bench", 30)]
    found = interleave(cases, runs)
    ratio = found[BINARY].median() / found[BARE].median()
    peak = found[BINARY].peak_mib
    assert peak
    goals = [
        Goal("The binary alone, against the bare requests", ratio, "times as long", "at most", 1.5),
        Goal("Its peak memory", peak, "MiB", "at most", 40),
    ]
    return Section("The binary alone, on an unchanged stack", found, goals)


def salt(runs: int) -> Section:
    auth = credentials()
    peer_settings = {
        "keystone.user": auth["username"],
        "keystone.password": auth["password"],
        "keystone.tenant": auth["project_name"],
        "keystone.auth_url": auth["auth_url"],
        "kubernetes.kubeconfig": os.environ["KUBECONFIG"],
        "kubernetes.context": "lab",
    }
    ours, peers = Salt("tools"), Salt("salt-peers", peer_settings)
    deployed = work.state("heat.deployed", work.stack("bench", update=True))
    old = work.state("heat.deployed", {"name": "bench", "template": "salt://stack.yaml"})
    present = work.state(SECRET_STATE, work.secret("bench"))
    peer_present = work.state("kubernetes.secret_present", work.secret("bench-saltext"))
    cases = [
        _binary_alone(),
        Case("heat.deployed", ours, deployed, 50, meters=OPENSTACK),
        Case("Salt 3006's own heat.deployed", peers, old, 2, meters=OPENSTACK, optional=True),
        Case(SECRET_STATE, ours, present, 50, meters=KUBERNETES),
        Case(PEER_SECRET_STATE, peers, peer_present, 50, meters=KUBERNETES, optional=True),
    ]
    found = interleave(cases, runs)
    added = found["heat.deployed"].median() - found[BINARY].median()
    goal = Goal("A Salt state, against the binary alone", added, "ms more", "at most", 10)
    return Section("Salt states that change nothing", found, [goal])


def _binary_alone() -> Case:
    command = work.command("heat_stack", work.stack("bench"))
    return Case(BINARY, TENON, command, 30, meters=OPENSTACK)
