"""Larger stacks: one of real resources, and plans that update 100 and 1,000 resources."""

import shlex

import tiers
import work
from fronts import Playbook, Script
from measure import Case, Figures, interleave
from meters import OPENSTACK, POLLING
from report import Goal, Section, faster
from sections import PEER_CHECK, PEER_STACK, STACK
from workspace import start_nova, write

REALISTIC, PEER_REALISTIC = f"{STACK}, unchanged", f"{PEER_STACK}, unchanged"

_DRY_RUN = "openstack stack update --dry-run"
_NESTED_STACKS = 10


def realistic(runs: int) -> Section:
    start_nova()
    play, check = Playbook(), Playbook("--check")
    ours, peers = work.deployed(tiers.nested(30)), work.deployed(tiers.nested(30))
    cases = [
        Case(REALISTIC, play, {STACK: ours}, 20, meters=OPENSTACK),
        Case(PEER_REALISTIC, play, {PEER_STACK: peers}, 1, True, POLLING),
        Case(PEER_CHECK, check, {PEER_STACK: peers}, 2, True, OPENSTACK),
    ]
    found = interleave(cases, runs)
    planned, goal = _compare_plans(ours, "30 real resources", 3 + 6, runs)
    goals = [
        faster(f"30 real resources, against {peer}", found[REALISTIC], found[peer])
        for peer in (PEER_REALISTIC, PEER_CHECK)
    ]
    return Section("30 real resources in three nested stacks", found | planned, [*goals, goal])


def plans(runs: int) -> Section:
    found: dict[str, Figures] = {}
    goals = []
    for size in (100, 1000):
        figures, goal = _compare_plans(
            work.deployed(_values(size)), f"{size} resources", size, runs
        )
        found |= figures
        goals.append(goal)
    return Section("Plans that update every resource", found, goals)


def _compare_plans(
    stack: work.Arguments, size: str, updates: int, runs: int
) -> tuple[dict[str, Figures], Goal]:
    """Plan for a new value of the parameter `release`, which must update so many resources."""
    ours, peers = f"tenon heat_stack --check, {size}", f"{_DRY_RUN}, {size}"
    plan = work.command("heat_stack", stack | {"parameters": {"release": "2"}})
    plan += " --check --format text"
    planned = f"^Plan: 0 to add, {updates} to update, 0 to replace"
    previewed = r"^updated:\n- "
    dry_run = f"{_DRY_RUN} --show-nested --parameter release=2 --format yaml {stack['name']}"
    dry_run += f" --template {shlex.quote(str(stack['template']))}"
    cases = [
        Case(ours, Script(planned, planned), plan, 1, True, OPENSTACK),
        Case(peers, Script(previewed, previewed), dry_run, 1, True, OPENSTACK),
    ]
    found = interleave(cases, runs)
    return found, faster(f"A plan for {size}, against {_DRY_RUN}", found[ours], found[peers])


def _values(size: int) -> work.Arguments:
    """Return a stack of nested stacks of values, which has so many resources in all.

    Heat pauses a second for each resource that waits for no other, so each waits for the last.
    """
    release = {"get_param": "release"}
    head = {
        "heat_template_version": "2018-08-31",
        "parameters": {"release": {"type": "string", "default": "1"}},
    }

    def in_a_row(count: int, body: work.Arguments) -> work.Arguments:
        after = [{"depends_on": f"r{n - 1}"} if n else {} for n in range(count)]
        return {**head, "resources": {f"r{n}": body | after[n] for n in range(count)}}

    value = {"type": "OS::Heat::Value", "properties": {"value": release}}
    inner = write(f"files/values-{size}.yaml", in_a_row(size // _NESTED_STACKS - 1, {**value}))
    top = in_a_row(_NESTED_STACKS, {"type": inner.name, "properties": {"release": release}})
    return work.new_stack() | {"template": str(write(f"files/top-{size}.yaml", top))}
