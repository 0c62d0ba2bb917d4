"""Many stacks in one task, against a loop of `openstack.cloud.stack`."""

import work
from fronts import Playbook
from measure import Case, interleave
from meters import OPENSTACK, POLLING
from report import Section, faster
from sections import PEER_STACK, TENON
from workspace import forget_ids

STACKS = "tenon.cloud.heat_stacks"
UNCHANGED, PEER_UNCHANGED = f"{STACKS}, 20 unchanged", f"A loop of {PEER_STACK}, 20 unchanged"


def environments(runs: int) -> Section:
    play, check = Playbook(), Playbook("--check")
    new, peers_new = f"{STACKS}, 20 new", f"A loop of {PEER_STACK}, 20 new"
    peers_check = f"{PEER_UNCHANGED}, with --check"
    ours, peers = _new(20), _new(20)
    work.deployed({"stacks": peers}, "heat_stacks")
    # A loop over one stack is enough to warm the peer up.
    sizes, parts = iter([1]), iter([peers[:1]])
    cases = [
        Case(new, play, lambda: {STACKS: {"stacks": _new(20)}}, 1, True, OPENSTACK),
        Case(peers_new, play, lambda: _loop(_new(next(sizes, 20))), 1, True, POLLING),
        Case(UNCHANGED, play, {STACKS: {"stacks": ours}}, 10, False, OPENSTACK),
        Case(PEER_UNCHANGED, play, lambda: _loop(next(parts, peers)), 1, True, POLLING),
        Case(peers_check, check, _loop(peers), 1, True, OPENSTACK),
    ]
    found = interleave(cases, runs)
    goals = [
        faster("Creating 20 stacks", found[new], found[peers_new], 5),
        faster("20 unchanged stacks", found[UNCHANGED], found[PEER_UNCHANGED], 100),
        faster("The same, against --check", found[UNCHANGED], found[peers_check]),
    ]
    for size in (10, 100):
        found |= interleave(_binary_alone(size), runs)
    return Section("Many stacks", found, goals)


def _loop(stacks: list[work.Arguments]) -> work.Arguments:
    return {PEER_STACK: work.stack("{{ item }}"), "loop": [stack["name"] for stack in stacks]}


def _binary_alone(size: int) -> list[Case]:
    """The run that warms up makes the stacks that are then found unchanged."""
    # Only the timed run makes them all, since Heat slows down as it fills.
    sizes = iter([1])
    unchanged = work.command("heat_stacks", {"stacks": _new(size)})

    def create() -> str:
        return work.command("heat_stacks", {"stacks": _new(next(sizes, size))})

    cold = f"{forget_ids()}; {unchanged}"
    return [
        Case(f"tenon heat_stacks, {size} new", TENON, create, 1, True, OPENSTACK),
        Case(f"tenon heat_stacks, {size} unchanged", TENON, unchanged, 3, False, OPENSTACK),
        Case(f"The same {size}, with no cached ids", TENON, cold, 3, False, OPENSTACK),
    ]


def _new(count: int) -> list[work.Arguments]:
    return [work.new_stack() for _ in range(count)]
