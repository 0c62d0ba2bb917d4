"""The shared scenarios."""

from base64 import b64decode

import pytest

from harness.kube import KubeSubject
from harness.scenarios import Step, run_scenarios, through


class Secrets(KubeSubject):
    module = "oc_secrets"
    resource = "secrets"

    def __init__(self, kube):
        super().__init__(kube)
        prune = {"owner": "tests", "namespaces": [kube.namespace], "allow_empty": True}
        whole = {"namespace": kube.namespace, "prune": prune}
        copy = {"name": "copy", "copy_from": {"name": "shop"}}

        def step(password, *more):
            secrets = [copy, {"name": "shop", "data": {"password": password}}, *more]
            stored = dict.fromkeys(("copy", "shop"), password)
            stored |= {secret["name"]: secret["data"]["password"] for secret in more}
            return Step({**whole, "secrets": secrets}, stored)

        self.create = step("it's me\n")
        self.update = step("héllo", {"name": "extra", "data": {"password": "more"}})
        self.unset = step("héllo")
        self.delete = Step({**whole, "secrets": [copy, {"name": "shop"}], "state": "absent"}, {})

    def observe(self):
        found = self.kube.all("secrets")
        return {name: b64decode(found[name]["data"]["password"]).decode() for name in found}

    def drift(self):
        self.kube.patch("secrets", "copy", {"stringData": {"password": "drifted"}})


@pytest.mark.parametrize(
    "front", [through("cli"), through("playbook"), through("salt")], indirect=True
)
def test_shared_scenarios(front, kube):
    run_scenarios(front, Secrets(kube))
