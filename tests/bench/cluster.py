"""Many secrets in one task, against one task of `kubernetes.core.k8s`."""

import uuid

import work
from fronts import Playbook
from measure import Case, interleave
from meters import KUBERNETES
from report import Section, faster
from sections import DEBUG, PEER_SECRET, TENON

SECRETS = "tenon.cloud.oc_secrets"
OURS, PEERS = f"{SECRETS}, 50 unchanged", f"{PEER_SECRET}, 50 unchanged"


def cluster(runs: int) -> Section:
    play = Playbook()
    floor = f"{DEBUG}, with the same arguments"
    manifests = [work.secret_manifest(f"bench-peer-{number}") for number in range(50)]
    found = interleave(
        [
            Case(OURS, play, {SECRETS: _unchanged(50)}, 20, meters=KUBERNETES),
            Case(PEERS, play, {PEER_SECRET: {"definition": manifests}}, 2, meters=KUBERNETES),
            Case(floor, play, {DEBUG: {"msg": _unchanged(50)}, "no_log": True}, 20),
            *_binary_alone(50),
            *_binary_alone(500),
        ],
        runs,
    )
    goal = faster(f"50 unchanged secrets, against {PEER_SECRET}", found[OURS], found[PEERS], 25)
    return Section("Many secrets", found, [goal])


def _unchanged(count: int, namespace: str = "") -> work.Arguments:
    namespace = namespace or f"bench-{count}"
    secrets = [work.secret(f"bench-{n}") | {"namespace": namespace} for n in range(count)]
    return {"secrets": secrets, "create_namespace": True}


def _binary_alone(size: int) -> list[Case]:
    def create() -> str:
        return work.command("oc_secrets", _unchanged(size, f"bench-{uuid.uuid4().hex}"))

    unchanged = work.command("oc_secrets", _unchanged(size))
    return [
        Case(f"tenon oc_secrets, {size} unchanged", TENON, unchanged, 10, False, KUBERNETES),
        Case(f"tenon oc_secrets, {size} new", TENON, create, 1, True, KUBERNETES),
    ]
