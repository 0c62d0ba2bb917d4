"""Each kind of fault at each request of each create, update and delete. See docs/faults.md."""

import itertools
import random
import re
from collections import Counter

import pytest

from faults.kinds import FAULTS
from faults.rig import PATIENT, Rig, Run
from faults.subjects import SUBJECTS, Link

SAMPLE = 5
CLEAN_RUNS = {}


def matrix():
    """Each subject's sample is its share in `make test`. Its trial has a case for each fault."""
    for subject in SUBJECTS:
        yield pytest.param(subject, "sample")
        trial = pytest.mark.trial(f"faults-{subject.trial}", share=0)
        yield from (pytest.param(subject, kind, marks=trial) for kind in FAULTS)


@pytest.mark.parametrize(("subject", "choice"), list(matrix()), indirect=["subject"])
def test_faults(subject, choice, sandbox, request):
    life = Life(Rig(subject, sandbox))
    if type(subject) not in CLEAN_RUNS:
        CLEAN_RUNS[type(subject)] = {name: life.record(name) for name in subject.operations}
    clean = CLEAN_RUNS[type(subject)]
    places = [(name, point) for name, run in clean.items() for point in sorted(run.points)]
    if choice == "sample":
        cases = sample(places, SUBJECTS.index(type(subject)))
    else:
        cases = [(operation, point, choice) for operation, point in places]

    while cases:
        # One case leaves the object as the next needs it, which spares Heat half the work.
        case = min(cases, key=lambda case: life.distance_to(case[0]))
        cases.remove(case)
        print(*case)
        operation, point, kind = case
        ending = life.survive(operation, point, kind, clean[operation])
        request.node.user_properties.append(("fault", (subject.module, ending)))


def sample(places, number):
    """Choose every write and a few reads. The kinds go round from subject to subject."""
    writes = [place for place in places if place[1].writes]
    reads = [place for place in places if place not in writes]
    chosen = writes + random.Random(number).sample(reads, max(1, SAMPLE - len(writes)))
    kinds = itertools.islice(itertools.cycle(FAULTS), number * SAMPLE, None)
    return [(*place, kind) for place, kind in zip(chosen, kinds, strict=False)]


class Life:
    """Takes a subject through its operations."""

    def __init__(self, rig):
        self.rig, self.subject = rig, rig.subject
        self.version = None
        if "create" not in self.subject.operations:
            self._converge(0)

    def distance_to(self, operation):
        if self.version is None:
            return ["create", "update", "delete"].index(operation)
        return ["update", "delete", "create"].index(operation)

    def record(self, operation):
        """Make a clean run. Holding each write's answer until its work is done leaves one poll."""
        wanted = self._prepare(operation)
        run = self.rig.run(wanted, Run(after_write=self.subject.wait))
        assert run.result.outcome == "changed"
        assert run.written
        assert self.subject.observe() == self.subject.expected(wanted)
        # Every faulty run is followed by a clean one too, which caches a new stack's id.
        self._converge(wanted, seen=True)
        return run

    def survive(self, operation, point, kind, clean):
        # On a busy machine, a short timeout can end a run before it reaches its stall. And tokens
        # are kept by settings, so the first run with a new timeout has none to check.
        for seconds in (2, 2, 10, 10, 30, 30) if kind == "stall" else (PATIENT,):
            wanted = self._prepare(operation)
            run = self.rig.run(wanted, Run(point, FAULTS[kind]), seconds)
            ending = self._judge(run, wanted)
            written = run.written + self._converge(wanted, seen=ending == "succeeded")
            if not self.subject.repeats_writes:
                assert Counter(written) == Counter(clean.written), "written twice, or never"
            if run.fired:
                assert (ending == "killed") == (kind == "kill")
                return ending
        raise AssertionError(f"the fault never fired in {run.points}")

    def _prepare(self, operation):
        """Go to where the operation starts, and return the version that it asks for."""
        # A link has only two versions.
        used_up = operation == "update" and isinstance(self.subject, Link) and self.version == 1
        if self.version is not None and (operation == "create" or used_up):
            self._converge(None)
        if self.version is None and operation != "create":
            self._converge(0)
        self.rig.keep_token(operation != "create")
        if operation == "update":
            return self.version + 1
        return 0 if operation == "create" else None

    def _judge(self, run, wanted):
        subject, result = self.subject, run.result
        old, new = subject.expected(self.version), subject.expected(wanted)
        state = subject.observe()
        self._keeps_secrets(run)
        if result and not result.failed:
            assert state == new
            assert result.changed and run.written
            return "succeeded"
        assert subject.is_on_the_way(state, old, new), (state, run.output)
        if result is None:
            return "killed"
        assert re.search(run.fault.cause, result.message)
        if run.written or state != old:
            assert result.changed
        elif result.changed:
            assert "no clear answer" in str(result.raw.get("warnings"))
        return "failed clearly"

    def _converge(self, wanted, seen=False):
        """Run cleanly until a run writes nothing, as the second must. Return the writes."""
        first = last = self.rig.run(wanted)
        if first.written:
            assert first.result.outcome == "changed"
            last = self.rig.run(wanted)
        assert (last.result.outcome, last.written) == ("ok", [])
        if seen:
            assert not first.written
        else:
            assert self.subject.observe() == self.subject.expected(wanted)
        self._keeps_secrets(first)
        self.version = wanted
        return first.written

    def _keeps_secrets(self, run):
        for secret in self.subject.secrets | run.tokens:
            assert secret not in run.output
