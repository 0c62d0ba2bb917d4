"""Each kind of fault at each write of the actions other than suspend and resume."""

import pytest

from faults.kinds import FAULTS
from faults.rig import PATIENT, Rig, Run
from faults.subjects import HeatSubject
from harness.stack import template

KEY = template(resources={"key": {"type": "OS::Heat::RandomString"}})
HOOK = {"resource_registry": {"resources": {"key": {"hooks": "pre-create"}}}}


class Action(HeatSubject):
    """`done` counts, by Heat's events, how often the action has taken effect on a new stack."""

    module = "heat_stack_action"

    def __init__(self, request, action):
        super().__init__(request)
        self.action = action

    def args(self, _version):
        chosen = {"resources": ["key"]} if self.action == "replace" else {}
        return {"name": self.name, "cloud": "lab", "action": self.action, **chosen}

    def prepare(self):
        self.name = self.heat.new_name()
        if self.action in ("cancel", "clear_hook"):
            body = {"stack_name": self.name, "template": KEY, "environment": HOOK}
            self.heat.request("POST", "/stacks", body)
            self.heat.wait_for_event(self.name, "key")
            return
        stack = self.heat.create(self.name, KEY)
        if self.action == "mark_healthy":
            path = f"/stacks/{self.name}/{stack['id']}/resources/key"
            self.heat.request("PATCH", path, {"mark_unhealthy": True})

    def done(self):
        name, status, before = {
            "replace": ("key", "CREATE_COMPLETE", 1),
            "check": (self.name, "CHECK_IN_PROGRESS", 0),
            "mark_healthy": ("key", "CHECK_COMPLETE", 0),
            "cancel": (self.name, "CREATE_FAILED", 0),
            "clear_hook": ("key", "CREATE_COMPLETE", 0),
        }[self.action]
        events = [(e["resource_name"], e["resource_status"]) for e in self.heat.events(self.name)]
        return events.count((name, status)) - before


@pytest.mark.trial("faults-actions", share=2)
@pytest.mark.parametrize("kind", FAULTS)
@pytest.mark.parametrize("action", ["replace", "check", "mark_healthy", "cancel", "clear_hook"])
def test_faults_in_an_action(action, kind, request, sandbox):
    subject = Action(request, action)
    rig = Rig(subject, sandbox)
    subject.prepare()
    clean = rig.run(None)
    assert (clean.result.outcome, subject.done()) == ("changed", 1)

    for point in sorted(point for point in clean.points if point.writes):
        subject.prepare()
        run = rig.run(None, Run(point, FAULTS[kind]), 4 if kind == "stall" else PATIENT)
        assert run.fired, point
        if run.result and not run.result.failed:
            assert (run.result.changed, subject.done()) == (True, 1), point
            ending = "succeeded"
        else:
            assert not run.result or run.result.changed or not run.written, point
            assert not rig.run(None).result.failed
            subject.heat.wait(subject.name)
            assert 1 <= subject.done() <= (2 if action in ("replace", "check") else 1), point
            ending = "failed clearly" if run.result else "killed"
        assert not any(secret in run.output for secret in subject.secrets | run.tokens)
        request.node.user_properties.append(("fault", (subject.module, ending)))
