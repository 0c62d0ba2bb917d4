"""The shared scenarios."""

from base64 import b64decode, b64encode

import pytest

from harness.kube import KubeSubject
from harness.scenarios import Step, run_scenarios, through

EVERY_BYTE = bytes(range(256))


class Secret(KubeSubject):
    module = "oc_secret"
    resource = "secrets"

    def __init__(self, kube, sandbox):
        super().__init__(kube)
        identity = {"name": "shop", "namespace": kube.namespace}
        self.create = Step(
            {**identity, "data": {"password": "it's me\n"}},
            ({"password": b"it's me\n"}, {}),
        )
        self.update = Step(
            {
                **identity,
                "data": {"password": "héllo"},
                "data_base64": {"encoded": b64encode(b"\xff\0").decode()},
                "files": [{"name": "file", "path": str(sandbox.write("bytes", EVERY_BYTE))}],
                "labels": {"app": "shop"},
            },
            (
                {"password": "héllo".encode(), "encoded": b"\xff\0", "file": EVERY_BYTE},
                {"app": "shop"},
            ),
        )
        self.unset = Step(
            {**identity, "data": {"password": "héllo"}, "labels": {"app": None}},
            ({"password": "héllo".encode()}, {}),
        )
        self.delete = Step({**identity, "state": "absent"}, None)

    def observe(self):
        secret = self.shown("shop")
        if secret is None:
            return None
        data = {key: b64decode(value) for key, value in secret["data"].items()}
        return data, secret["metadata"].get("labels", {})

    def drift(self):
        self.kube.patch("secrets", "shop", {"stringData": {"password": "drifted", "stray": "key"}})


@pytest.mark.parametrize(
    "front", [through("cli"), through("playbook"), through("salt")], indirect=True
)
def test_shared_scenarios(front, kube, sandbox):
    run_scenarios(front, Secret(kube, sandbox))
