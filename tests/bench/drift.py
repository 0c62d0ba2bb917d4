"""Finding drift in stacks of real resources, against `openstack stack check`."""

import tiers
import work
from fronts import Script
from measure import Case, Figures, interleave
from meters import CLOUD, PAUSE, POLLING
from report import Goal, Section, faster
from sections import TENON
from workspace import start_nova

_CHECKED = r"\| CHECK_COMPLETE +\|"
# Each size, with the goal for it.
_SIZES = {20: 0, 200: 10}


def drift(runs: int) -> Section:
    start_nova()
    client = Script(succeeded=_CHECKED, changed=_CHECKED)
    found: dict[str, Figures] = {}
    goals = []
    for size, goal in _SIZES.items():
        ours, peers = f"drift: fail, {size} resources", f"stack check, {size} resources"
        arguments = work.deployed(tiers.flat(size))
        look = work.command("heat_stack", arguments | {"drift": "fail"})
        look += f""" | grep '"resources": \\[\\], "as_declared": {size}}}'"""
        check = f"openstack stack check --wait {arguments['name']}"
        # A check changes the stack's status, so Tenon's runs come first.
        found |= interleave([Case(ours, TENON, look, 3, meters=POLLING | CLOUD)], runs)
        found |= interleave([Case(peers, client, check, 1, True, POLLING | CLOUD)], runs)
        goals.append(faster(f"Drift in {size} resources", found[ours], found[peers], goal))
        paused = 100 * found[peers].median(PAUSE) / found[peers].median()
        goals.append(Goal("The share of the check's time that is a pause", paused, "%"))
    return Section("Finding drift", found, goals)
