"""The shared scenarios."""

import pytest

from harness.kube import KubeSubject
from harness.scenarios import Step, run_scenarios


class ConfigMap(KubeSubject):
    module = "oc_configmap"
    resource = "configmaps"

    def __init__(self, kube, sandbox):
        super().__init__(kube)
        identity = {"name": "shop", "namespace": kube.namespace}
        files = {
            "text": str(sandbox.write("text", "one\r\ntwo\n")),
            "binary": str(sandbox.write("binary", b"\xff\0")),
        }
        self.create = Step(
            {**identity, "from_literal": {"greeting": "it's me"}},
            {"data": {"greeting": "it's me"}},
        )
        self.update = Step(
            {**identity, "from_literal": {"greeting": "héllo"}, "from_file": files},
            {
                "data": {"greeting": "héllo", "text": "one\r\ntwo\n"},
                "binaryData": {"binary": "/wA="},
            },
        )
        self.unset = Step(
            {**identity, "from_literal": {"greeting": "héllo"}},
            {"data": {"greeting": "héllo"}},
        )
        self.delete = Step({**identity, "state": "absent"}, None)

    def observe(self):
        config_map = self.shown("shop")
        if config_map is None:
            return None
        return {field: config_map[field] for field in ("data", "binaryData") if field in config_map}

    def drift(self):
        self.kube.patch("configmaps", "shop", {"data": {"greeting": "drifted", "stray": "key"}})


@pytest.mark.trial("fronts")
@pytest.mark.parametrize("front", ["playbook", "salt"], indirect=True)
def test_shared_scenarios(front, kube, sandbox):
    run_scenarios(front, ConfigMap(kube, sandbox))
