"""Gives a series of changes a past: an adoption, unhealthy resources, or failed updates."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from harness.cloud import Cloud
from harness.heat import Heat
from harness.plans.changes import AWKWARD, EVERYDAY, OWN, TEMPLATE, Change, resource
from harness.plans.observing import Snapshot

HISTORIES = ("plain", "adopted", "unhealthy", "failed")

Series = Iterator[Change]


def with_history(history: str, changes: Series, rng: Random, heat: Heat) -> Series:
    previous = next(changes)
    yield replace(previous, by_client=history == "adopted")
    for number, change in enumerate(changes):
        if history == "unhealthy" and number % 2:
            yield _unhealthy(change, rng, heat)
        elif history == "failed" and number % 3 == 1:
            yield from _failed(previous, change, rng)
        else:
            yield change
        previous = change


def _unusual(change: Change, name: str, **fields: object) -> Change:
    family = AWKWARD if change.family == EVERYDAY else change.family
    return replace(change, name=name, family=family, **fields)


def _unhealthy(change: Change, rng: Random, heat: Heat) -> Change:
    def mark(before: Snapshot, _: Cloud) -> str:
        # Neutron refuses to replace much of a network while a server is on it.
        paths = [
            path
            for path, found in before.resources.items()
            if not found.type.startswith(("OS::Neutron", "OS::Cinder"))
        ]
        # The members of a scaling group have random names, so choose among the paths' shapes.
        paths.sort(key=lambda path: (path.count("/"), before.resources[path].type))
        path = rng.choice(paths)
        heat.request("PATCH", before.resources[path].url, {"mark_unhealthy": True})
        return f"marked {path} unhealthy"

    return _unusual(change, f"{change.name}, with something unhealthy", meddle=mark)


def _failed(previous: Change, change: Change, rng: Random) -> Series:
    """Fail an update at a gate, which the other resources come before or after, and recover."""
    failing = _unusual(change, f"{change.name}, which fails", fails=True)
    resources = failing.files[TEMPLATE]["resources"]
    gate = resource("OS::Heat::TestResource", fail=True)
    # A resource that a condition leaves out cannot be waited for.
    names = [name for name, found in resources.items() if "condition" not in found]
    if rng.random() < 0.5:
        gate["depends_on"] = names
    else:
        for name in {"nest", "site", "server"} & resources.keys():
            resources[name]["depends_on"] = "gate"
    resources["gate"] = gate
    yield failing
    # Not every change to a real resource can be taken back.
    if change.family == OWN and rng.random() < 0.4:
        yield _unusual(previous, f"{change.name}, taken back after it failed")
    yield _unusual(change, f"{change.name}, again after it failed")
