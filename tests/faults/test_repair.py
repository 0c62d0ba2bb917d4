"""Each kind of fault at each write of a repair, and at each of its reads from Neutron."""

import pytest

from faults.kinds import FAULTS
from faults.rig import PATIENT, Rig, Run
from faults.subjects import HeatSubject
from harness import keystone
from harness.drift.changes import CHANGES
from harness.drift.estate import Estate
from harness.drift.results import drifted

# They need a PUT, a POST, a DELETE, and a mark with an update.
BY_HAND = ("group renamed", "own rule deleted", "port 23 opened", "separate rule deleted")


class Repair(HeatSubject):
    module = "heat_stack"

    def __init__(self, request, estate):
        super().__init__(request)
        self.connect(request, orchestration=self.heat.url, network=keystone.endpoint("network"))
        self.estate = estate

    def args(self, _version):
        repair = {"drift": "repair", "repair_allow": ["remove"]}
        return {"name": self.estate.stack.name, "cloud": "lab", **self.estate.args, **repair}

    def spoil(self):
        self.estate.id = self.estate.ids()
        for name in BY_HAND:
            CHANGES[name].act(self.estate)
        return self.estate.state()


@pytest.mark.trial("faults-repair", share=0)
@pytest.mark.parametrize("kind", FAULTS)
def test_faults_in_a_repair(kind, request, stack, cloud, heat, sandbox):
    estate = Estate(stack, cloud, "firewall", "rule")
    subject, healthy = Repair(request, estate), estate.state()
    rig = Rig(subject, sandbox)
    subject.spoil()
    clean = rig.run(None)
    assert (clean.result.outcome, estate.state()) == ("changed", healthy)

    for point in sorted(p for p in clean.points if p.writes or "/v2.0/" in p.route):
        print(point)
        spoiled = subject.spoil()
        run = rig.run(None, Run(point, FAULTS[kind]), 10 if kind == "stall" else PATIENT)
        heat.wait(stack.name)
        assert run.fired and not any(secret in run.output for secret in run.tokens)
        ending = judge(run, spoiled, estate.state(), healthy)

        assert not rig.run(None).result.failed
        last = rig.run(None)
        assert (last.result.outcome, drifted(last.result), estate.state()) == ("ok", {}, healthy)
        request.node.user_properties.append(("fault", ("a repair of drift", ending)))


def judge(run, before, after, healthy):
    if run.result is None:
        return "killed"
    assert run.result.changed or after == before
    assert run.written or not run.result.changed or "no clear answer" in run.output
    if run.result.failed or after != healthy:
        assert run.result.failed or "could not be checked for drift" in run.output, run.output
        return "failed clearly"
    return "succeeded"
