"""The recorder uses pytest for the lab's fixtures. It runs only when its files are named."""

import os

import pytest

from releases import checkout
from releases.release import Release


@pytest.fixture
def release(sandbox):
    """The checkout's release, whose folder already holds its examples and scripts."""
    assert os.environ.get("TENON_CHECKOUT"), "set TENON_CHECKOUT to a built checkout of the release"
    git = ["git", "-C", checkout.ROOT]
    assert sandbox.run(*git, "status", "--porcelain").stdout == "", "the checkout has changes"
    commit = sandbox.run(*git, "rev-parse", "HEAD").stdout.strip()
    assert commit, "the checkout has no commit"

    release = Release(sandbox.run("tenon", "--version").stdout.split()[1])
    if not (release.folder / "origin.json").exists():
        (release.folder / "accepted.yaml").touch()
        release.write("origin", {"commit": commit})
    # A later commit keeps the version until the next release, and must not pass for this one.
    assert release.read("origin") == {"commit": commit}
    return release
