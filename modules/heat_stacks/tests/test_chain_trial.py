"""Seeded changes to chains of stacks, with check mode held against the real run that follows.

TENON_TRIAL_TALLY names a file that gets a line of JSON for each change.
"""

import json
import os
from collections import Counter
from random import Random

import pytest

from harness.ansible import Playbook
from harness.front import Result
from harness.plans import scoring
from harness.plans.chains import OwnChain, RealChain
from harness.plans.observing import Snapshot
from harness.salt import Salt, state
from harness.stack import Stack

UNKNOWN = "(known after apply: tenon "


def as_one_task(stacks, chain, check, reviewed):
    items = [
        arguments(stack, link) | {"parameters_from": sources(stacks, link)}
        for stack, link in zip(stacks, chain.links, strict=True)
    ]
    result = stacks[0].front.run("heat_stacks", {"stacks": items, "expect_plan": reviewed}, check)
    assert not result.failed, result.message
    return [Result.from_ansible(own, "") for own in result.raw["stacks"].values()]


def as_tasks(stacks, chain, check, reviewed, read="{{{{ stack{}.outputs['{}'] }}}}"):
    """Text goes through Jinja inside longer text, and the rest whole or by parameters_from."""
    tasks = []
    for index, (stack, link) in enumerate(zip(stacks, chain.links, strict=True)):
        args = arguments(stack, link) | {"expect_plan": reviewed}
        if index == 2 and "text" not in link.sources and "outputs[" in read:
            args["parameters_from"] = sources(stacks, link)
        else:
            for name, source in link.sources.items():
                args["parameters"][name] = "at " * (name == "text") + read.format(*source)
        tasks.append({"tenon.cloud.heat_stack": args, "register": f"stack{index}"})
    return Playbook(stacks[0].front.sandbox).tasks(tasks, *["--check"] * check)


def as_states(stacks, chain, check, reviewed):
    states = {}
    for stack, link in zip(stacks, chain.links, strict=True):
        args = arguments(stack, link)
        for name, (source, output) in sources(stacks, link).items():
            args["parameters"][name] = f"__slot__:salt:heat.output({source}, {output})"
        states[stack.name] = state("heat.deployed", **args, update=True, expect_plan=reviewed)
    return Salt(stacks[0].front.sandbox).states(states, f"test={check}")


def arguments(stack, link):
    file = stack.front.sandbox.write(f"{stack.name}.yaml", json.dumps(link.template))
    return {"name": stack.name, "template": str(file), "parameters": dict(link.parameters)}


def sources(stacks, link):
    return {name: [stacks[index].name, output] for name, (index, output) in link.sources.items()}


def agrees(planned, real):
    """Tell whether each part that check mode called known is the real one."""
    inner = list(planned.values()) if isinstance(planned, dict) else planned
    if UNKNOWN not in json.dumps(planned):
        return planned == real
    if isinstance(planned, str) or all(agrees(part, object()) for part in inner):
        return True
    if isinstance(planned, dict):
        return planned.keys() == real.keys() and all(agrees(planned[k], real[k]) for k in real)
    return len(planned) == len(real) and all(map(agrees, planned, real))


def judge(stack, checked, marker, before, outputs, counts):
    """Return the faults in one stack's check, and its new snapshot."""
    wrote, after = stack.heat.write_marker(stack.name) != marker, before
    counts.update(stacks=1, written=wrote, **{"changed in vain": checked.changed and not wrote})
    faults = ["called unchanged, and then written to"] * (wrote and not checked.changed)
    if wrote:
        after = Snapshot(stack)
        done = before.changes_to(after)
        score = scoring.score(scoring.from_plan(checked.raw["plan"]), done, completed=True)
        faults += [f"{kind}: {score[kind]}" for kind in scoring.FAULTS if score[kind]]
        counts.update(destructive=len(done.lost))
    for name, real in stack.outputs.items() if wrote else ():
        planned = checked.raw["outputs"][name]
        counts.update(["unknown outputs" if UNKNOWN in json.dumps(planned) else "known outputs"])
        if not agrees(planned, real):
            faults.append(f"output {name} was planned as {planned}, and is {real}")
        if real != outputs[name] and name not in checked.raw["plan"]["outputs"]:
            faults.append(f"output {name} changed unannounced")
    return faults, after


def try_changes(route, chain, changes, cli, heat, expects=True):
    stacks, faults = [Stack(cli, heat) for _ in chain.links], []
    for name, content in chain.files.items():
        cli.sandbox.write(name, json.dumps(content))
    try:
        created = route(stacks, chain, False, None)
        assert [result.outcome for result in created] == ["changed"] * len(stacks)
        snapshots = [Snapshot(stack) for stack in stacks]
        for _ in range(changes):
            change, counts = chain.change(), Counter(changes=1)
            before = [(heat.write_marker(stack.name), stack.outputs) for stack in stacks]
            checks = route(stacks, chain, True, None)
            assert not any(result.failed for result in checks), checks
            saved = json.dumps({"plans": [result.raw["plan"] for result in checks]})
            file = str(cli.sandbox.write("reviewed.json", saved))
            applied = route(stacks, chain, False, file if expects else None)
            assert not any(result.failed for result in applied), (change, applied[-1].message)
            for i, (marker, outputs) in enumerate(before):
                found, snapshots[i] = judge(
                    stacks[i], checks[i], marker, snapshots[i], outputs, counts
                )
                faults += [f"{change}: stack {i}: {fault}" for fault in found]
            assert counts["written"], change
            if expects and (tally := os.environ.get("TENON_TRIAL_TALLY")):
                with open(tally, "a") as lines:
                    print(json.dumps(counts), file=lines)
    finally:
        for stack in reversed(stacks):
            if heat.wait(stack.name):
                heat.delete(stack.name)
    return faults


@pytest.fixture
def rng(request):
    return Random(request.node.name + os.environ.get("TENON_TRIAL_SEED", ""))


@pytest.mark.trial("chains")
@pytest.mark.parametrize("seed", range(7))
@pytest.mark.parametrize("route", [as_one_task, as_tasks, as_states])
def test_own_types(route, seed, rng, cli, heat):
    assert try_changes(route, OwnChain(rng), 4, cli, heat) == []


@pytest.mark.trial("chains", share=0)
@pytest.mark.parametrize("route", [as_one_task, as_tasks, as_states])
def test_real_types(route, rng, cli, heat, cloud):
    assert try_changes(route, RealChain(rng), 10, cli, heat) == []


@pytest.mark.trial("chains", share=0)
def test_the_trial_catches_old_outputs_that_are_handed_on(cli, heat):
    def with_old_outputs(*arguments):
        old = "stack{}.stack.outputs | items2dict('output_key', 'output_value')"
        return as_tasks(*arguments, read="{{{{ (" + old + ")['{}'] }}}}")

    faults = try_changes(with_old_outputs, OwnChain(Random(1)), 4, cli, heat, expects=False)
    assert any("called unchanged, and then written to" in fault for fault in faults), faults
