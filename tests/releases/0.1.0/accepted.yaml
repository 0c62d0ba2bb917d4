# The differences from this release that corrections cause. See docs/testing.md#earlier-releases.
