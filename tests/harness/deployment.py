"""One structured deployment, and what Heat holds for its servers."""

from typing import Any

from harness.front import Front, Result
from harness.heat import Heat, Json


class Deployment:
    module = "heat_structured_deployment"

    def __init__(self, front: Front, heat: Heat) -> None:
        self.front = front
        self.heat = heat
        self.name = heat.new_name()
        self.identity = {"name": self.name, "cloud": "lab", "signal_transport": "NO_SIGNAL"}

    def run(self, check: bool = False, **args: Any) -> Result:
        return self.front.run(self.module, {**self.identity, **args}, check)

    def servers(self, *labels: str) -> dict[str, str]:
        """Return server ids that no other test uses, by label."""
        return {label: f"{self.name}-{label}" for label in labels}

    def metadata(self, label: str) -> Json | None:
        """Return the derived config that a server would fetch."""
        path = f"/software_deployments/metadata/{self.name}-{label}"
        configs = self.heat.request("GET", path)["metadata"]
        assert len(configs) <= 1
        return configs[0] if configs else None

    def write_marker(self) -> set[str]:
        return self.heat.write_marker(self.name)
