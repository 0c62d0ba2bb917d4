"""Many stacks in one task, against a loop of `openstack.cloud.stack`."""

import work
from fronts import Playbook
from measure import Case, interleave
from meters import OPENSTACK, POLLING
from report import Section, faster
from sections import PEER_STACK, TENON

STACKS = "tenon.cloud.heat_stacks"


def environments(runs: int) -> Section:
    play = Playbook()
    ours, peers = f"{STACKS}, 20 new", f"A loop of {PEER_STACK}, 20 new"

    to_warm_up = iter([1])

    def loop() -> work.Arguments:
        names = [stack["name"] for stack in _new(next(to_warm_up, 20))]
        return {PEER_STACK: work.stack("{{ item }}"), "loop": names}

    found = interleave(
        [
            Case(ours, play, lambda: {STACKS: {"stacks": _new(20)}}, 1, True, OPENSTACK),
            Case(peers, play, loop, 1, True, POLLING),
        ],
        runs,
    )
    goal = faster("Creating 20 stacks", found[ours], found[peers], 5)
    for size in (20, 200):
        found |= interleave(_binary_alone(size), runs)
    return Section("Many stacks", found, [goal])


def _binary_alone(size: int) -> list[Case]:
    """The run that warms up makes the stacks that are then found unchanged."""
    # Only the timed run makes them all, since Heat slows down as it fills.
    sizes = iter([1])
    unchanged = work.command("heat_stacks", {"stacks": _new(size)})

    def create() -> str:
        return work.command("heat_stacks", {"stacks": _new(next(sizes, size))})

    return [
        Case(f"tenon heat_stacks, {size} new", TENON, create, 1, True, OPENSTACK),
        Case(f"tenon heat_stacks, {size} unchanged", TENON, unchanged, 1, False, OPENSTACK),
    ]


def _new(count: int) -> list[work.Arguments]:
    return [work.new_stack() for _ in range(count)]
