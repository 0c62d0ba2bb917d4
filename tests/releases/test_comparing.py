"""The comparison with a release lets additions and documented corrections pass, and no more."""

import pytest

from releases.compare import common, differences
from releases.corrections import unexplained, unfounded


@pytest.mark.parametrize(
    ("recorded", "today", "found"),
    [
        ({"a": 1}, {"a": 1, "new": 2}, []),
        ({"a": {"b": 1}}, {"a": {"c": 1}}, ["x > a > b: is missing"]),
        ({}, {"new": 2}, ['x: was {}, is {"new": 2}']),
        ([1], [1, 2], ["x: was [1], is [1, 2]"]),
        ([1, 1], [True, 1.0], ["x > 0: was 1, is true", "x > 1: was 1, is 1.0"]),
        ("Hi, <random 3>.", "Hi, a1B.", []),
        ("<random 3>", "a1B2", ['x: was "<random 3>", is "a1B2"']),
    ],
)
def test_differences(recorded, today, found):
    assert list(differences(recorded, today, "x")) == found


def test_two_runs_may_differ_only_in_random_words():
    assert common({"a": ["Hi, abc."]}, {"a": ["Hi, xyz."]}) == {"a": ["Hi, <random 3>."]}
    with pytest.raises(ValueError, match="two runs differ"):
        common({"changed": True}, {"changed": False})


def test_a_correction_accepts_only_the_differences_that_it_names():
    accepted = {"Fix": ["results/salt > * > changed: was true, is false", "results/salt > old*"]}
    found = [f"results/salt > step > {key}: was true, is false" for key in ("changed", "exists")]
    assert unexplained("results/salt", found, accepted) == [found[1], "stale: results/salt > old*"]


def test_no_correction_takes_an_option_away():
    line = "surface/salt > states > heat.deployed > options > poll: is missing"
    assert line in unexplained("surface/salt", [line], {"Fix": [line]})


def test_a_correction_needs_a_heading_and_a_recording():
    page = "\n## Corrections\n\n### Listed\n\n## Other\n\n### Elsewhere\n"
    accepted = {"Listed": ["results/salt > *", "stored/note > *"], "Elsewhere": []}
    assert unfounded(accepted, page, ["results/salt"]) == ["Elsewhere", "stored/note > *"]
