"""Stacks in a cloud that is far away, where round trips decide."""

import os
from collections.abc import Callable

from keystoneauth1.identity.v3 import Password
from keystoneauth1.session import Session

import tiers
import work
from distance import ROUND_TRIP_SECONDS, Distance
from fronts import Playbook
from measure import Case, execute, interleave
from report import Goal, Section, faster
from sections import PEER_STACK, STACK
from workspace import LAB, credentials, forget_ids, start_nova, write

IN_A_ROW = "round trips in a row"

_SERVICES = ("orchestration", "network", "compute", "image", "block-storage")


def network(runs: int) -> Section:
    start_nova()
    distance = Distance(LAB / "state/kubernetes/server.crt")
    far = _far_clouds_file(distance)
    play = Playbook(OS_CLIENT_CONFIG_FILE=far)
    check = Playbook("--check", OS_CLIENT_CONFIG_FILE=far)
    meters = {
        "requests": lambda: len(distance.exchanges),
        IN_A_ROW: distance.round_trips,
        "connections": lambda: distance.connections,
    }
    stacks = {
        "2 resources": (work.new_stack(), {"greeting": "goodbye"}),
        "30 real resources, nested": (tiers.nested(30), {"release": "2"}),
    }
    cases, cold_cases = [], []
    for size, (stack, change) in stacks.items():
        work.deployed(stack)
        planned = stack | {"parameters": change}
        cases += [
            Case(f"Unchanged, {size}", play, {STACK: stack}, 5, meters=meters),
            Case(f"A plan, {size}", check, {STACK: planned}, 3, True, meters),
            Case(f"{PEER_STACK} --check, {size}", check, {PEER_STACK: stack}, 2, True, meters),
        ]
        cold_cases += [
            Case(f"Unchanged with no cached id, {size}", play, _cold(stack), 1, meters=meters),
            Case(f"A plan with no cached id, {size}", check, _cold(planned), 1, True, meters),
        ]
    found = interleave(cases, runs) | interleave(cold_cases, runs)
    goals = []
    for size in stacks:
        unchanged, plan = found[f"Unchanged, {size}"], found[f"A plan, {size}"]
        peer = found[f"{PEER_STACK} --check, {size}"]
        goals += [
            faster(f"Far and unchanged, {size}, against the peer's --check", unchanged, peer),
            Goal(f"Unchanged, {size}", unchanged.median(IN_A_ROW), IN_A_ROW, "at most", 1),
            Goal(f"A plan, {size}", plan.median(IN_A_ROW), IN_A_ROW, "at most", 3),
        ]
    return Section(f"Over TLS, with {ROUND_TRIP_SECONDS * 1000:.0f} ms of delay", found, goals)


def _cold(stack: work.Arguments) -> Callable[[], work.Arguments]:
    def task() -> work.Arguments:
        execute(["sh", "-c", forget_ids()])
        return {STACK: stack}

    return task


def _far_clouds_file(distance: Distance) -> str:
    """Write a clouds.yaml in which the cloud `lab` is far away."""
    auth = credentials()
    catalog = Password(**auth).get_access(Session()).service_catalog
    cloud = {
        "auth_type": "v3password",
        "auth": auth | {"auth_url": distance.url(auth["auth_url"])},
        "region_name": "RegionOne",
        "cacert": os.fspath(LAB / "state/kubernetes/server.crt"),
    }
    for service in _SERVICES:
        near = catalog.url_for(service_type=service)
        cloud[f"{service.replace('-', '_')}_endpoint_override"] = distance.url(near)
    return str(write("far/clouds.yaml", {"clouds": {"lab": cloud}}))
