"""Promise 1: what was written against a release keeps working, and gives the same results."""

import pytest

from releases import corrections
from releases.compare import differences
from releases.release import recordings
from releases.replays import REPLAYS, replay
from releases.surface import SURFACES


def assert_as_recorded(release, recording, today):
    found = differences(release.read(recording), today, recording)
    if lines := corrections.unexplained(recording, found, release.accepted):
        heading = f"This differs from {release.version}. See docs/testing.md#earlier-releases."
        pytest.fail("\n".join([heading, *lines]), pytrace=False)


@pytest.mark.parametrize("front", SURFACES)
def test_the_surface_is_still_declared(front, release, sandbox):
    assert_as_recorded(release, f"surface/{front}", SURFACES[front](sandbox))


@pytest.mark.parametrize(("release", "script"), recordings("results"))
def test_a_replay_gives_the_same_results(script, release, sandbox):
    assert_as_recorded(release, f"results/{script}", replay(script, release, sandbox))


def test_every_script_has_recorded_results(release):
    scripts = {script for script in REPLAYS if release.has_script(script)}
    assert set(release.names("results")) == scripts


def test_every_accepted_difference_is_a_documented_correction(release):
    compared = [f"surface/{front}" for front in SURFACES] + [f"results/{s}" for s in REPLAYS]
    assert corrections.unfounded(release.accepted, corrections.PAGE.read_text(), compared) == []
