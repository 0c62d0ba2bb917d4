"""Many stacks in one task, against a loop of `openstack.cloud.stack`."""

import work
from fronts import Playbook
from measure import Case, interleave
from meters import OPENSTACK, POLLING
from report import Section, faster
from sections import PEER_STACK, TENON

STACKS = "tenon.cloud.heat_stacks"
UNCHANGED, PEER_UNCHANGED = f"{STACKS}, 20 unchanged", f"A loop of {PEER_STACK}, 20 unchanged"


def environments(runs: int) -> Section:
    play = Playbook()
    new, peers_new = f"{STACKS}, 20 new", f"A loop of {PEER_STACK}, 20 new"
    names: list[object] = []

    def create_in_a_loop() -> work.Arguments:
        names[:] = [
            stack["name"] for stack in _new(20 if names else 1)
        ]  # One is enough to warm up.
        return repeat_the_loop()

    def repeat_the_loop() -> work.Arguments:
        return {PEER_STACK: work.stack("{{ item }}"), "loop": names}

    found = interleave(
        [
            Case(new, play, lambda: {STACKS: {"stacks": _new(20)}}, 1, True, OPENSTACK),
            Case(peers_new, play, create_in_a_loop, 1, True, POLLING),
            Case(UNCHANGED, play, {STACKS: {"stacks": _new(20)}}, 10, False, OPENSTACK),
            Case(PEER_UNCHANGED, play, repeat_the_loop, 1, True, POLLING),
        ],
        runs,
    )
    goals = [
        faster("Creating 20 stacks", found[new], found[peers_new], 5),
        faster("20 unchanged stacks", found[UNCHANGED], found[PEER_UNCHANGED], 100),
    ]
    for size in (10, 100):
        found |= interleave(_binary_alone(size), runs)
    return Section("Many stacks", found, goals)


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
