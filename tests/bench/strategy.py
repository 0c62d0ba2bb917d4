"""Compares strategies on a whole play, from Ansible's start to its end."""

import sysconfig
from itertools import count

from fronts import LOCAL, Playbook
from measure import Case, interleave
from report import Section, faster

# A play that skips nothing has a tenth of the tasks, so that as many run.
HOSTS, TASKS = 20, 40
OURS, BUILTIN, MITOGEN = "tenon.cloud.linear", "ansible.builtin.linear", "mitogen_linear"

# Each play's module, the percentage of its tasks that a host skips, and the peers.
# Mitogen speeds up modules, which `debug` does not run.
_PLAYS = (
    ("ping", 90, (BUILTIN, MITOGEN)),
    ("debug", 90, (BUILTIN,)),
    ("ping", 0, (BUILTIN, MITOGEN)),
)
_PLUGINS = f"{sysconfig.get_path('purelib')}/ansible_mitogen/plugins/strategy"


def strategy(runs: int) -> Section:
    hosts = {f"host{number}": {**LOCAL, "number": number} for number in range(HOSTS)}
    fronts = {
        name: Playbook(hosts=hosts, ANSIBLE_STRATEGY=name, ANSIBLE_STRATEGY_PLUGINS=_PLUGINS)
        for name in (OURS, BUILTIN, MITOGEN)
    }
    cases = [
        _case(name, fronts[name], module, skipped)
        for module, skipped, peers in _PLAYS
        for name in (OURS, *peers)
    ]
    found = interleave(cases, runs)
    ratios = [
        faster(f"A whole play, against {peer}", found[label(OURS, module, skipped)], found[peer])
        for module, skipped, peers in _PLAYS
        for peer in (label(name, module, skipped) for name in peers)
        if not found[peer].failure
    ]
    return Section(f"A play on {HOSTS} hosts, with Ansible's start", found, ratios)


def label(name: str, module: str, percent_skipped: int) -> str:
    return f"{name}, {module}, {percent_skipped}% skipped"


def _case(name: str, play: Playbook, module: str, percent_skipped: int) -> Case:
    offsets = count()

    def task() -> object:
        condition = f"(number + {next(offsets)}) % 10 >= {percent_skipped // 10}"
        return {f"ansible.builtin.{module}": {}, "when": condition}

    return Case(
        label(name, module, percent_skipped),
        play,
        task,
        TASKS if percent_skipped else TASKS // 10,
        optional=name == MITOGEN,
        results=HOSTS * (100 - percent_skipped) // 100,
        includes_start=True,
    )
