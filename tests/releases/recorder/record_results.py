"""Keeps the release's surface, and what its scripts return."""

import pytest

from harness.sandbox import Sandbox
from releases import checkout
from releases.compare import common
from releases.replays import REPLAYS, replay
from releases.surface import SURFACES


@pytest.mark.parametrize("front", SURFACES)
def test_surface(front, release, sandbox):
    surface = SURFACES[front](sandbox)
    assert all(surface.values())
    release.write(f"surface/{front}", surface)


@pytest.mark.parametrize("script", REPLAYS)
def test_results(script, release, sandbox):
    """Two runs tell which words are random."""
    if not release.has_script(script):
        pytest.skip(f"{release.version} has no script {script}")
    runs = []
    for name in ("1", "2"):
        (sandbox.folder / name).mkdir()
        fresh = Sandbox(sandbox.folder / name)
        checkout.use_in(fresh)
        runs.append(replay(script, release, fresh))
    assert all(runs)
    release.write(f"results/{script}", common(*runs))
