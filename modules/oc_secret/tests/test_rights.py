"""Each row of the manual's table of rights is enough, and needs each of its rights."""

import re

import pytest

from harness import lab
from harness.kube import Kube

PAGE = lab.ROOT / "docs/cluster-secrets.md"
SECRET = {"name": "it", "data": {"key": "1"}}
CHANGED = {"name": "it", "data": {"key": "2"}}


def prune(kube):
    return {"prune": {"owner": "us", "namespaces": [kube.namespace]}}


# For each use, its tasks. They start from the secret `old`, stamped, a deployment and an account.
USES = {
    "Read one secret": lambda _: [("oc_secret", {"name": "old", "state": "list"})],
    "List a namespace": lambda _: [("oc_secret", {"state": "list"})],
    "Create and update": lambda _: [("oc_secret", SECRET), ("oc_secret", CHANGED)],
    "Delete": lambda _: [("oc_secret", {"name": "old", "state": "absent"})],
    "Delete by `label_selector`": lambda _: [
        ("oc_secret", {"state": "absent", "label_selector": "tenon.cloud/owner"})
    ],
    "Replace, with `force`": lambda _: [("oc_secret", {"name": "old", "type": "a", "force": True})],
    "Update and `restart`": lambda _: [
        ("oc_secret", {**SECRET, "name": "old", "restart": ["deployment/web"]})
    ],
    "Create, with `create_namespace`": lambda _: [
        ("oc_secret", {**SECRET, "namespace": lab.unique_name(), "create_namespace": True})
    ],
    "`oc_secrets`": lambda _: [("oc_secrets", {"secrets": [s]}) for s in (SECRET, CHANGED)],
    "`oc_secrets` with `prune`": lambda kube: [
        ("oc_secrets", {"secrets": [s], **prune(kube)}) for s in (SECRET, CHANGED)
    ],
    "Link a secret to an account": lambda _: [
        ("oc_serviceaccount_secret", {"service_account": "builder", "secret": "old"})
    ],
}


def table():
    section = PAGE.read_text().partition("## The least rights")[2]
    rows = re.findall(r"^\| (.+?) \| (`\w+`: .+?) \|$", section, re.MULTILINE)
    return {
        use: [
            (verb, resource)
            for resource, verbs in re.findall(r"`(\w+)`: ([\w, ]+)", rights)
            for verb in verbs.strip().split(", ")
        ]
        for use, rights in rows
    }


def works(cli, use, rights):
    kube, user = Kube(), lab.unique_name()
    metadata = {"name": "old", "labels": {"tenon.cloud/owner": "us"}}
    kube.create("secrets", {"metadata": metadata})
    kube.create("serviceaccounts", {"metadata": {"name": "builder"}})
    kube.create_deployment("web")
    everywhere = any(resource == "namespaces" for _, resource in table()[use])
    kube.grant_exactly(user, rights, everywhere)
    common = {"namespace": kube.namespace, "impersonate_user": user}
    results = [
        cli.run(module, common | args, check)
        for module, args in USES[use](kube)
        for check in (True, False)
    ]
    kube.clean_up()
    assert all(r.changed or r.failed or "module_results" in r.raw for r in results)
    return not any(result.failed for result in results)


def test_every_use_has_a_row():
    assert table().keys() == USES.keys()


@pytest.mark.parametrize("use", USES)
def test_the_rights_are_enough_and_each_is_needed(cli, kube, use):
    rights = table()[use]
    assert works(cli, use, rights)
    assert [lacking for lacking in rights if works(cli, use, {*rights} - {lacking})] == []
