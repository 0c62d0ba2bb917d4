"""What end-to-end tests share. Start at `plugin` (the fixtures) and `scenarios`."""

import pytest

pytest.register_assert_rewrite(
    "harness.ansible", "harness.cli", "harness.guarded", "harness.salt", "harness.scenarios"
)
