"""Seeded changes, with each plan held against what real Heat then did: see docs/plans.md."""

import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from random import Random

import pytest

from harness.plans import awkward, scoring
from harness.plans.changes import AWKWARD
from harness.plans.histories import HISTORIES, with_history
from harness.plans.observing import Changes
from harness.plans.own_types import NESTINGS, OwnTypes
from harness.plans.real_types import LAYOUTS, PLACES, Everyday, Site
from harness.plans.trial import Trial


@pytest.fixture
def rng(request):
    """A case's seed is its name. Any text in TENON_TRIAL_SEED gives other stacks and changes."""
    return Random(request.node.name + os.environ.get("TENON_TRIAL_SEED", ""))


@pytest.fixture
def trial(request, stack, sandbox, cloud, heat_proxy):
    return Trial(request.node.name, stack, sandbox, cloud, heat_proxy)


@pytest.fixture
def files_url(sandbox):
    """Serves the working folder, for the type whose template Heat fetches itself."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=sandbox.root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.trial("plans")
@pytest.mark.parametrize("history", HISTORIES)
@pytest.mark.parametrize("nesting", NESTINGS)
def test_own_types(nesting, history, trial, rng, heat, files_url):
    changes = OwnTypes(rng, nesting, files_url).changes(4)
    trial.run(with_history(history, changes, rng, heat))


@pytest.mark.trial("plans")
@pytest.mark.parametrize(
    ("layout", "place", "history"),
    [
        *product(LAYOUTS, PLACES, ["plain"]),
        *product(LAYOUTS, ["top"], HISTORIES[1:]),
        *zip(LAYOUTS[:3], PLACES[1:], HISTORIES[1:], strict=True),
    ],
)
def test_everyday_changes(layout, place, history, trial, rng, heat, cloud):
    changes = Everyday(rng, cloud, place, layout).changes(7)
    trial.run(with_history(history, changes, rng, heat))


@pytest.mark.trial("plans", share=0)
@pytest.mark.parametrize("place", ["top", "group"])
@pytest.mark.parametrize("name", awkward.SERIES)
def test_awkward_changes(name, place, trial, rng, cloud):
    trial.run(awkward.SERIES[name](Site(rng, cloud, place, AWKWARD)))


def test_the_scoring_finds_planted_faults():
    actions = {"server": "update", "pool/0/disk": "replace", "pool/(new 1)": "add"}
    done = Changes(actions, {"server": ["resize"]}, holders={"pool"}, transient=set(), unmade=set())

    def step(name, *possible, disrupts=False, because="property size"):
        fields = {"name": name, "action": possible[-1], "possible": possible, "because": because}
        return fields | {"certain": len(possible) == 1, "disrupts": disrupts}

    def found(*steps, done=done):
        score = scoring.score(scoring.from_plan({"resources": steps}), done, completed=True)
        return {key: score[key] for key in (*scoring.FAULTS, "refusal") if score[key]}

    server, new = step("server", "update", disrupts=True), step("pool/(new 1)", "add")
    disk = step("pool/0/disk", "replace")
    right = {"refusal": "right"}
    assert found(server, new, disk, step("pool", "update")) == right
    assert found(server, step("pool/*", "none", "add", "replace")) == right

    missed = {"missing": ["replace pool/0/disk"]}
    assert found(server, new) == missed | {"lost": ["pool/0/disk"]}
    assert found(server, new, step("pool/0/disk", "none", "delete")) == missed | right
    assert found(server, disk) == {"missing": ["add pool/(new 1)"]} | right
    assert found(step("server", "update"), new, disk) == {"missing": ["downtime of server"]} | right
    false = {"certain but false": ["delete key"]}
    assert found(server, new, disk, step("key", "delete")) == false | right

    nothing = Changes({}, {}, set(), set(), set())
    doubt = step("key", "none", "replace", because="property salt (unknown: yaql)")
    assert found(doubt, done=nothing) == {"refusal": "unknown"}
    assert found(doubt, step("sg", "none", "replace"), done=nothing) == {"refusal": "wrong"}
