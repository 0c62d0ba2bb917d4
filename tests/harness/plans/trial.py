"""Applies a series of changes to one stack, and holds each plan against what Heat then did.

| Variable | Meaning |
|---|---|
| TENON_TRIAL_TALLY | A file that gets a line of JSON for each change. `tally.py` sums it |
| TENON_RELEASE | An older `tenon`, whose plans are scored too. Its faults fail nothing |
| TENON_TRIAL_BINARY | The `tenon` under test, in place of the checkout's |
"""

import json
import math
import os
from collections.abc import Iterable
from dataclasses import asdict

from harness import lab
from harness.cloud import Cloud
from harness.drift.results import drift_of, drifted
from harness.front import Result
from harness.heat import Json
from harness.plans import scoring
from harness.plans.changes import ENVIRONMENT, TEMPLATE, Change
from harness.plans.observing import Snapshot
from harness.proxy import Answer, Proxy, Request
from harness.sandbox import Sandbox
from harness.stack import Stack

TALLY = os.environ.get("TENON_TRIAL_TALLY")
RELEASE = os.environ.get("TENON_RELEASE")
BINARY = os.environ.get("TENON_TRIAL_BINARY") or str(lab.BIN / "tenon")

_REFUSED = "prevent forbids"
_DOOMED = "is sure to fail, so nothing was written"


class Trial:
    def __init__(self, case: str, stack: Stack, sandbox: Sandbox, cloud: Cloud, proxy: Proxy):
        self._case, self._stack, self._heat = case, stack, stack.heat
        self._sandbox, self._cloud, self._proxy = sandbox, cloud, proxy
        self._preview: Json | None = None
        proxy.inject(r"^PUT \S*/stacks/[^/]+/[^/]+$", self._preview_and_forward, math.inf)

    def run(self, changes: Iterable[Change]) -> None:
        """Go on past a plan's faults, so that the tally is whole, and fail on them at the end."""
        series, faults = iter(changes), []
        previous = next(series)
        self._write(previous)
        if previous.by_client:
            outcome = self._client("create", previous)
        else:
            outcome = self._tenon(BINARY, previous).outcome
        assert outcome == "changed", outcome

        before = Snapshot(self._stack)
        for number, change in enumerate(series, 1):
            self._write(change)
            line = {"case": self._case, "number": number}
            line |= {"change": change.name, "family": change.family}
            if change.meddle:
                line["meddled"] = change.meddle(before, self._cloud)
                before = Snapshot(self._stack)
            before = self._judge(change, before, line)
            self._check_for_drift(change, before, line)
            line["inputs"] = [
                {"files": c.files, "parameters": c.parameters} for c in (previous, change)
            ]
            if TALLY:
                with open(TALLY, "ab", buffering=0) as tally:
                    tally.write(f"{json.dumps(line, default=sorted)}\n".encode())
            found = [(kind, line["tenon"][kind]) for kind in scoring.FAULTS if line["tenon"][kind]]
            faults += [f"{number}, {change.name}: {fault}" for fault in found + line["errors"]]
            if not line["as meant"]:
                break
            previous = change
        assert not faults, "\n".join(faults)

    def _judge(self, change: Change, before: Snapshot, line: Json) -> Snapshot:
        """Apply a change, fill in its line of the tally, and return the stack's new state."""
        errors, self._preview = [], None
        old = self._tenon(RELEASE, change, "--check") if RELEASE else None

        marker = self._events()
        first = result = self._tenon(BINARY, change, prevent=["replace", "delete"])
        if refused := first.failed and _REFUSED in first.message:
            if self._events() != marker:
                errors.append("wrote, though prevent refused")
            result = self._tenon(BINARY, change)
        outcome = result.outcome
        if doomed := result.failed and _DOOMED in result.message:
            if self._events() != marker:
                errors.append("wrote, though it was sure to fail")
            outcome = self._client("update", change)
            if outcome == "changed":
                errors.append(f"Heat completed it, but Tenon said: {result.message}")
        elif change.doomed:
            errors.append("did not foresee that the update would fail")

        wrote = self._events() != marker
        completed = outcome == "changed"
        as_meant = wrote and (outcome.startswith("failed") if change.fails else completed)
        if not as_meant:
            errors.append(f"was meant to {'fail' if change.fails else 'complete'}, but: {outcome}")

        after = Snapshot(self._stack)
        done = before.changes_to(after)
        # The plan that the guard saw is the one that counts.
        plan = first.raw.get("plan") or {"resources": []}
        steps = scoring.from_plan(plan)
        line |= {"as meant": as_meant, "errors": errors, "outcome": outcome, "done": asdict(done)}
        line |= {"plan": plan, "tenon": scoring.score(steps, done, completed, refused or doomed)}
        if doomed:
            line["tenon"]["refusal"] = "sure to fail"
        else:
            line["preview"] = None
        # Neither of the others is asked to know of downtime.
        done.downtime = {}
        if self._preview is not None:
            steps = scoring.from_preview(self._preview, self._stack.name, before, after)
            line["preview"] = scoring.score(steps, done, completed)
        if old and old.failed:
            line |= {"release": None, "release's plan": old.message}
        elif old:
            steps = scoring.from_plan(old.raw["plan"])
            line["release"] = scoring.score(steps, done, completed)
            line["release's plan"] = old.raw["plan"]
        return after

    def _check_for_drift(self, change: Change, now: Snapshot, line: Json) -> None:
        """There may be other drift only once a service has lost something that Heat lists."""
        line["drift"] = drifted(drift_of(self._stack))
        if list(line["drift"].values()) != change.drifts and not now.vanished():
            line["errors"].append(f"reported the drift {line['drift']}, and not {change.drifts}")

    def _events(self) -> set[str]:
        """Every write adds some events, even one that changes nothing."""
        return {event["id"] for event in self._heat.events(self._stack.name)}

    def _write(self, change: Change) -> None:
        for name, content in change.files.items():
            # JSON keeps the order of keys, and has no anchors.
            self._sandbox.write(name, content if isinstance(content, str) else json.dumps(content))

    def _tenon(self, binary: str, change: Change, *flags: str, **options: object) -> Result:
        args = {"name": self._stack.name, "cloud": "lab", "parameters": change.parameters}
        args |= {"template": TEMPLATE, "environment": ENVIRONMENT, **options}
        command = (binary, "heat_stack", "--format", "ansible", *flags, "-")
        done = self._sandbox.run(*command, stdin=json.dumps(args))
        assert done.stdout, done.stderr
        return Result.from_ansible(json.loads(done.stdout), done.stdout + done.stderr)

    def _client(self, verb: str, change: Change) -> str:
        """Apply a change with the openstack client, and return its outcome in Tenon's words."""
        self._sandbox.write("parameters.yaml", {"parameters": change.parameters})
        flags = ("-t", TEMPLATE, "-e", ENVIRONMENT, "-e", "parameters.yaml")
        done = self._sandbox.run("openstack", "stack", verb, *flags, self._stack.name)
        if done.returncode:
            return f"failed: {done.stderr}"
        shown = self._heat.wait(self._stack.name)
        if shown["stack_status"].endswith("COMPLETE"):
            return "changed"
        return f"failed: {shown['stack_status_reason']}"

    def _preview_and_forward(self, request: Request) -> Answer:
        """Have Heat preview the very update that it is about to be sent."""
        path = f"{request.path}/preview?show_nested=true"
        answer = self._proxy.forward(Request("PUT", path, request.headers, request.body))
        if answer.status == 200:
            self._preview = json.loads(answer.body)["resource_changes"]
        return self._proxy.forward(request)
