"""The table of resource types is that of the lab's Heat."""

from harness import lab

SCHEMA = lab.ROOT / "shared/openstack/heat/schema"


def test_the_table_is_current(sandbox):
    inspected = sandbox.run(lab.LAB / "services/bin/python", SCHEMA / "inspect_heat.py")
    assert inspected.returncode == 0, inspected.stderr
    stored = (SCHEMA / "types.jsonl").read_text()
    assert inspected.stdout.splitlines() == stored.splitlines(), "run `make schema`"
