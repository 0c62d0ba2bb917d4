"""What the generators make, and the trial applies."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field

from harness.cloud import Cloud
from harness.heat import Json
from harness.plans.observing import Snapshot

TEMPLATE, ENVIRONMENT = "top.yaml", "env.yaml"
OWN, EVERYDAY, AWKWARD = "own", "everyday", "awkward"


@dataclass
class Change:
    """A stack's whole inputs after one change. The first of a series creates the stack."""

    name: str
    family: str  # OWN, EVERYDAY or AWKWARD
    files: Json  # by name, with TEMPLATE and ENVIRONMENT among them
    parameters: Json
    fails: bool = False  # Heat is meant to fail the update.
    doomed: bool = False  # It fails for a reason that a plan should foresee.
    by_client: bool = False  # The openstack client creates the stack.
    drifts: list[str] = field(default_factory=list)  # what stays changed by hand afterwards
    # Does something behind Tenon's back before the change, and says what.
    meddle: Callable[[Snapshot, Cloud], str] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.files, self.parameters = deepcopy((self.files, self.parameters))
        self.fails |= self.doomed


def hot(**sections: object) -> Json:
    return {"heat_template_version": "2021-04-16", **sections}


def resource(kind: str, /, **properties: object) -> Json:
    return {"type": kind, "properties": properties}


def param(*path: object) -> Json:
    return {"get_param": list(path) if len(path) > 1 else path[0]}


def ref(name: str) -> Json:
    return {"get_resource": name}


def attr(*path: object) -> Json:
    return {"get_attr": list(path)}


def join(*parts: object) -> Json:
    return {"list_join": ["-", list(parts)]}
