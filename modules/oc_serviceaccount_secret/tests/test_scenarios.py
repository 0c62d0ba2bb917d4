"""The shared scenarios, for each kind of link."""

import pytest

from harness.kube import KubeSubject
from harness.scenarios import Step, run_scenarios

FIELDS = {"mount": "secrets", "pull": "imagePullSecrets"}
OTHER_LINKS = {field: [{"name": "theirs"}] for field in FIELDS.values()}


def linked(*uses):
    return {use: ["theirs", "ours"] if use in uses else ["theirs"] for use in FIELDS}


class Link(KubeSubject):
    module = "oc_serviceaccount_secret"
    resource = "serviceaccounts"

    def __init__(self, kube, use, option):
        super().__init__(kube)
        kube.create("serviceaccounts", {"metadata": {"name": "builder"}, **OTHER_LINKS})
        identity = {"service_account": "builder", "namespace": kube.namespace, "secret": "ours"}
        [other_use] = FIELDS.keys() - {use}
        self.create = Step({**identity, **option}, linked(use))
        self.update = Step({**identity, "for": ["mount", "pull"]}, linked("mount", "pull"))
        self.unset = Step({**identity, "for": other_use, "state": "absent"}, linked(use))
        self.delete = Step({**identity, **option, "state": "absent"}, linked())

    def observe(self):
        account = self.shown("builder")
        return {use: [link["name"] for link in account[field]] for use, field in FIELDS.items()}

    def drift(self):
        self.kube.patch("serviceaccounts", "builder", OTHER_LINKS)


@pytest.mark.trial("fronts")
@pytest.mark.parametrize(
    ("front", "use", "option"),
    [("playbook", "mount", {}), ("salt", "pull", {"for": "pull"})],
    indirect=["front"],
    ids=["default", "pull"],
)
def test_shared_scenarios(front, use, option, kube):
    run_scenarios(front, Link(kube, use, option))
