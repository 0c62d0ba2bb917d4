"""Compares strategies on many hosts, with most tasks skipped and with none."""

import sysconfig
from itertools import count

from fronts import LOCAL, Playbook
from measure import Case, interleave
from report import Section, faster

HOSTS, TASKS = 50, 20
PERCENTS_SKIPPED = (90, 0)
OURS, PEERS = "tenon.cloud.linear", ("ansible.builtin.linear", "mitogen_linear")

_MITOGEN = f"{sysconfig.get_path('purelib')}/ansible_mitogen/plugins/strategy"


def strategy(runs: int) -> Section:
    hosts = {f"host{number}": {**LOCAL, "number": number} for number in range(HOSTS)}
    plays = {
        name: Playbook(hosts=hosts, ANSIBLE_STRATEGY=name, ANSIBLE_STRATEGY_PLUGINS=_MITOGEN)
        for name in (OURS, *PEERS)
    }
    cases = [_case(name, plays[name], percent) for percent in PERCENTS_SKIPPED for name in plays]
    found = interleave(cases, runs)
    ratios = [
        faster(f"Strategy, against {peer}", found[label(OURS, percent)], found[peer])
        for percent in PERCENTS_SKIPPED
        for peer in (label(name, percent) for name in PEERS)
        if not found[peer].failure
    ]
    return Section(f"Strategies, with each `debug` task on {HOSTS} hosts", found, ratios)


def label(name: str, percent_skipped: int) -> str:
    return f"{name}, {percent_skipped}% skipped"


def _case(name: str, play: Playbook, percent_skipped: int) -> Case:
    offsets = count()

    def task() -> object:
        condition = f"(number + {next(offsets)}) % 10 >= {percent_skipped // 10}"
        return {"debug": {"msg": "hello"}, "when": condition}

    not_skipped = HOSTS * (100 - percent_skipped) // 100
    title = label(name, percent_skipped)
    return Case(title, play, task, TASKS, optional=name == "mitogen_linear", results=not_skipped)
