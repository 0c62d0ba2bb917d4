"""What oc_secrets adds to oc_secret: one list, going on after a failure, pruning and the guard."""

import pytest

from harness import lab
from harness.kube import Kube
from harness.proxy import Answer

OWNER = "tenon.cloud/owner"


def secret(name, **more):
    return {"name": name, "data": {"key": f"value-of-{name}"}, **more}


class Many:
    def __init__(self, cli, kube):
        self.cli, self.kube = cli, kube
        self.prune = {"owner": "ours", "namespaces": [kube.namespace]}

    def run(self, *secrets, check=False, **args):
        args = {"namespace": self.kube.namespace, "prune": self.prune, **args}
        return self.cli.run("oc_secrets", {"secrets": secrets, **args}, check)

    def refuses(self, words, *secrets, **args):
        before = self.kube.all("secrets")
        for check in (True, False):
            result = self.run(*secrets, check=check, **args)
            assert result.failed and not result.changed and words in result.message, result
        assert self.kube.all("secrets") == before

    def outcomes(self, result):
        return {
            name.partition("/")[2]: next(
                (k for k in ("failed", "skipped", "changed") if r[k]), "ok"
            )
            for name, r in result.raw["secrets"].items()
        }


@pytest.fixture
def many(cli, kube):
    return Many(cli, kube)


def test_unchanged_secrets_cost_one_list_for_each_namespace(many, kube, kube_proxy):
    other = Kube()
    secrets = [secret(f"s{i}", namespaces=[kube.namespace, other.namespace]) for i in range(20)]
    secrets.append({"name": "copy", "copy_from": {"name": "s0", "namespace": other.namespace}})
    assert many.run(*secrets).outcome == "changed"
    kube_proxy.requests.clear()

    assert many.run(*secrets).outcome == "ok"

    assert sorted(request.path for request in kube_proxy.requests) == sorted(
        f"/api/v1/namespaces/{k.namespace}/secrets?limit=500" for k in (kube, other)
    )
    assert len(other.names("secrets")) == 20
    other.clean_up()


@pytest.mark.parametrize(
    "broken",
    [
        secret("bad", type="kubernetes.io/tls"),
        secret("bad", dtaa={}),
        {"name": "bad", "files": ["/no/such/file"]},
        {"name": "bad", "copy_from": {"name": "nothing"}},
        secret("bad", namespace=lab.unique_name()),
    ],
    ids=["refused", "misspelt", "no-file", "no-source", "no-namespace"],
)
def test_a_failure_stops_only_its_copies_and_the_pruning(many, kube, broken):
    many.run(secret("old"))
    source = {"name": "bad", "namespace": broken.get("namespace")}

    result = many.run(broken, secret("good"), {"name": "copy", "copy_from": source})

    assert result.failed and result.changed
    expected = {"bad": "failed", "good": "changed", "copy": "skipped", "old": "skipped"}
    assert many.outcomes(result) == expected
    assert kube.names("secrets") == ["good", "old"]


def test_pruning_deletes_only_the_owners_secrets_in_its_namespaces(many, kube):
    other = Kube()
    kube.create("secrets", {"metadata": {"name": "shared"}, "stringData": {"theirs": "kept"}})
    kube.create("secrets", {"metadata": {"name": "plain"}})
    kube.create("secrets", {"metadata": {"name": "rivals", "labels": {OWNER: "rival"}}})
    elsewhere = secret("elsewhere", namespace=other.namespace)
    many.run(secret("opened"))
    shared = [secret(name, append=True) for name in ("shared", "opened")]
    many.run(secret("old"), secret("source"), *shared, elsewhere)

    result = many.run({"name": "copy", "copy_from": {"name": "source"}})

    assert many.outcomes(result) == {"copy": "changed", "old": "changed"}
    assert kube.names("secrets") == ["copy", "opened", "plain", "rivals", "shared", "source"]
    assert other.names("secrets") == ["elsewhere"]
    other.clean_up()


def test_a_secret_that_loses_its_stamp_meanwhile_is_not_pruned(many, kube, kube_proxy):
    many.run(secret("old"), secret("kept"))

    def take_over(request):
        kube.patch("secrets", "old", {"metadata": {"labels": {OWNER: "rival"}}})
        return kube_proxy.forward(request)

    kube_proxy.inject("^DELETE", take_over)
    assert many.run(secret("kept")).outcome == "ok"
    assert kube.names("secrets") == ["kept", "old"]


def test_a_write_between_the_list_and_the_update_is_kept(many, kube, kube_proxy):
    many.run(secret("it"))

    def write_first(request):
        kube.patch("secrets", "it", {"stringData": {"theirs": "kept"}})
        return kube_proxy.forward(request)

    kube_proxy.inject(r"^PUT .*tenon$", write_first)
    assert many.run({"name": "it", "data": {"key": "new"}, "append": True}).outcome == "changed"
    assert kube.data("it") == {"key": b"new", "theirs": b"kept"}


def test_a_namespace_that_cannot_be_listed_fails_only_its_own_pruning(many, kube, kube_proxy):
    many.prune["namespaces"].append("closed")
    kube_proxy.inject("/closed/", Answer(403))
    result = many.run(secret("good"))
    assert many.outcomes(result) == {"good": "changed", "*": "failed"}
    assert kube.names("secrets") == ["good"]


def test_lists_that_would_lose_something_are_refused(many, kube):
    many.run(secret("old"))
    kube.create("secrets", {"metadata": {"name": "rivals", "labels": {OWNER: "rival"}}})
    many.refuses("allow_empty")
    many.refuses("allow_empty", secret("other"), state="absent")
    many.refuses("give context once", secret("new", context="lab"))
    renamed = {"name": "new", "copy_from": {"name": "old"}}
    many.refuses("is to be absent", {"name": "old", "state": "absent"}, renamed)
    many.refuses("namespaces is empty", secret("old", namespaces=[]))
    many.refuses("namespaces is empty", secret("old", namespaces=None))
    many.refuses("listed twice", secret("new"), secret("new"))
    many.refuses("belongs to the owner rival", secret("rivals"))
    many.refuses("one of present, absent", secret("old", state="list"))
    circle = [{"name": a, "copy_from": {"name": b}} for a, b in ("ab", "ba")]
    many.refuses("cycle", *circle)

    many.prune["allow_empty"] = True
    assert many.run().outcome == "changed"
    assert kube.names("secrets") == ["rivals"]


def test_the_guard_stops_every_write(many, kube):
    many.run(secret("old"), secret("typed"))
    kube.create_deployment("web")
    new, typed = secret("new"), secret("typed")
    many.refuses(f"delete {kube.namespace}/old", new, typed, prevent=["delete"])
    many.refuses("delete", new, typed, prevent=[{"type": "Opaque"}])
    retyped = secret("typed", type="example.org/other", force=True)
    many.refuses(f"replace {kube.namespace}/typed", new, retyped, prevent=["replace"])
    restarting = secret("new", restart=["deployment/web"])
    many.refuses("disrupt", restarting, typed, prevent=["disrupt"])
    steps = many.run(restarting, typed, prevent=["disrupt"]).raw["plan"]["resources"]
    assert [step["action"] for step in steps] == ["add", "update", "delete"]
    awaiting = {"name": "new", "copy_from": {"name": "later"}, "restart": ["deployment/web"]}
    many.refuses("disrupt", awaiting, prevent=["disrupt"])

    allowed = [{"action": "delete", "except": [f"{kube.namespace}/old"]}]
    assert many.run(new, typed, prevent=allowed).outcome == "changed"
    assert kube.names("secrets") == ["new", "typed"]


def test_a_source_file_goes_only_when_every_secret_is_stored(many, sandbox, kube):
    source = sandbox.write("source", "text")
    items = [{"name": name, "files": [str(source)], "delete_after": True} for name in "ab"]
    assert many.run(*items, secret("bad", dtaa=1)).failed
    assert source.exists()
    assert many.run(*items).outcome == "ok"
    assert not source.exists()
    assert kube.data("b") == {"source": b"text"}
