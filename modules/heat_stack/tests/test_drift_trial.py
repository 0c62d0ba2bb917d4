"""Each kind of change made by hand is found, and repaired without harm: see docs/drift.md."""

import pytest

from harness.drift.changes import CHANGES, COLLECTIONS, MISSING
from harness.drift.estate import Estate
from harness.drift.results import drifted, unchecked


@pytest.mark.trial("drift", share=1)
@pytest.mark.parametrize("name", [name.replace(" ", "_") for name in CHANGES])
def test_a_change_made_by_hand(name, stack, cloud, heat):
    change = CHANGES[name.replace("_", " ")]
    estate = Estate(stack, cloud, *change.resources)
    healthy = estate.state()
    change.act(estate)
    changed = estate.state()

    found = stack.stays(**estate.args, drift="report")
    assert (drifted(found), unchecked(found)) == (change.found, {})

    if change.needs is None:
        every = ["remove", "resize", "attach", "recreate"]
        left = stack.stays(**estate.args, drift="repair", repair_allow=every)
        assert "is not repaired" in left.output and estate.state() == changed
        return
    assert changed != healthy or MISSING in change.found.values()
    for withheld in change.allowances:
        fewer = sorted({"remove", "resize", "attach", "recreate"} - {withheld})
        stack.stays(**estate.args, drift="repair", repair_allow=fewer)
    repair = {**estate.args, "drift": "repair", "repair_allow": change.allowances}
    assert_guarded(stack, change, repair)
    foreseen = stack.run(check=True, **repair)
    assert (foreseen.outcome, estate.state()) == ("changed", changed)

    repaired = stack.run(**repair)

    assert (repaired.outcome, repaired.raw["plan"]) == ("changed", foreseen.raw["plan"])
    assert estate.state() == healthy
    renewed = {path for path, new in estate.ids().items() if new != estate.id[path]}
    assert renewed <= {path for path, what in change.found.items() if what == MISSING}
    assert drifted(stack.stays(**repair)) == {}
    assert_heat_can_go_on(estate, heat)


def assert_guarded(stack, change, repair):
    harms = {"remove": "delete", "resize": "disrupt", "attach": "disrupt", "recreate": "replace"}
    for allowance in change.allowances:
        stack.refuses("prevent forbids", **repair, prevent=[harms[allowance]])
    if not change.allowances:
        every = ["replace", "delete", "disrupt"]
        assert stack.run(check=True, **repair, prevent=every).outcome == "changed"


def assert_heat_can_go_on(estate, heat):
    stack, later = estate.stack, estate.template(later=True)
    updated = heat.update(stack.name, template=later)
    assert updated["stack_status"] == "UPDATE_COMPLETE", updated["stack_status_reason"]
    assert drifted(stack.stays(template=later, drift="fail")) == {}
    if "rule" in estate.id:  # Heat has closed the port that the repair opened.
        assert [rule["port_range_min"] for rule in estate.state()["plain"]["rules"]].count(80) == 0

    ids = estate.ids()
    heat.delete(stack.name)
    assert heat.show(stack.name) is None
    for path in ids.keys() & COLLECTIONS.keys():
        assert estate.cloud.get(COLLECTIONS[path], ids[path]) is None
