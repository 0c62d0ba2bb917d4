"""The one set of scenarios that every module passes, through every front."""

from typing import Any, NamedTuple, Protocol

import pytest

from harness import lab
from harness.front import Arguments, Front


class Step(NamedTuple):
    args: Arguments
    expected: Any  # what Subject.observe returns afterwards


class Subject(Protocol):
    """One object that a module manages. Its methods ask the service itself, never Tenon."""

    module: str
    create: Step
    update: Step  # changes a value, and sets an optional one
    unset: Step  # takes the optional one away again
    delete: Step

    def observe(self) -> Any:
        """Return what matters of the object's state in the service."""

    def drift(self) -> None:
        """Change the object behind Tenon's back."""

    def write_marker(self) -> Any:
        """Return something that every write moves, even one that changes nothing."""


def through(front: str, *values: Any) -> Any:
    """Return the parameters of one run. Those that start Ansible or Salt are a trial."""
    marks = [] if front.startswith("cli") else [pytest.mark.trial("fronts")]
    return pytest.param(front, *values, marks=marks)


def on_setups(*names: str) -> pytest.MarkDecorator:
    """Run a test on each of these set-ups of the lab. "" is the plain one."""
    return pytest.mark.parametrize("setup", names, ids=lambda name: name or "plain", indirect=True)


def on_each_setup(test: Any) -> Any:
    """Run a test on every set-up, as a trial."""
    return pytest.mark.trial("setups", share=2)(on_setups(*lab.SETUPS)(test))


def run_scenarios(front: Front, subject: Subject) -> None:
    _converges(front, subject, subject.create)
    _is_left_alone(front, subject, subject.create, check=True)
    _is_left_alone(front, subject, subject.create)
    subject.drift()
    _converges(front, subject, subject.create)
    _converges(front, subject, subject.update)
    _converges(front, subject, subject.unset)
    _is_left_alone(front, subject, subject.unset)
    _converges(front, subject, subject.delete)
    _is_left_alone(front, subject, subject.delete)


def _converges(front: Front, subject: Subject, step: Step) -> None:
    """Check mode foresees the change and writes nothing; the real run makes that change."""
    before, marker = subject.observe(), subject.write_marker()
    assert before != step.expected, "the step has nothing to do"

    preview = front.run(subject.module, step.args, check=True)
    assert preview.outcome == "changed"
    assert preview.diff
    assert (subject.observe(), subject.write_marker()) == (before, marker), "check mode wrote"

    result = front.run(subject.module, step.args)
    assert result.outcome == "changed"
    assert result.diff == preview.diff
    assert subject.observe() == step.expected
    assert subject.write_marker() != marker, "the marker cannot show a write"


def _is_left_alone(front: Front, subject: Subject, step: Step, check: bool = False) -> None:
    marker = subject.write_marker()
    result = front.run(subject.module, step.args, check=check)
    assert result.outcome == "ok"
    assert (subject.observe(), subject.write_marker()) == (step.expected, marker), "a repeat wrote"
