"""The table of resource types is that of the lab's Heat."""

import pytest

from harness import lab

SCHEMA = lab.ROOT / "shared/openstack/heat/schema"


@pytest.mark.parametrize("table", ["types.jsonl", "constraints.txt"])
def test_the_table_is_current(sandbox, table):
    subject = table.partition(".")[0]
    inspected = sandbox.run(lab.LAB / "services/bin/python", SCHEMA / "inspect_heat.py", subject)
    assert inspected.returncode == 0, inspected.stderr
    stored = (SCHEMA / table).read_text()
    assert inspected.stdout.splitlines() == stored.splitlines(), "run `make schema`"
