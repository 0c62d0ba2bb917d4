"""Where a release's scripts are replayed, and where each step's result and effect are noted."""

import copy
import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from string import Template
from typing import Any

from harness import lab
from harness.kube import Kube
from harness.sandbox import Sandbox
from harness.tls import self_signed
from releases import services
from releases.normalise import normalise
from releases.project import Project
from releases.release import Release


class Stage:
    """The cloud `lab` is a project of its own, and a name that starts `example-` is made unique."""

    def __init__(self, sandbox: Sandbox, project: Project, kube: Kube) -> None:
        self.sandbox = sandbox
        self.project = project
        self._own_namespace = kube.namespace
        # The examples name no namespace, or name the default one.
        self._kube = copy.copy(kube)
        self._kube.namespace = "default"
        self._prefix = f"{lab.unique_name()}-"
        self._steps: dict[str, Any] = {}
        self._held: dict[str, Any] = {}
        self._names = {
            self._prefix: "example-",
            project.name: "<project>",
            project.id: "<id of project>",
            kube.namespace: "<namespace>",
            str(sandbox.root): "<folder>",
        }

    def set_up(self, release: Release) -> None:
        """Write the examples and scripts, with this run's values for their $names."""
        self._kube.create("serviceaccounts", {"metadata": {"name": f"{self._prefix}builder"}})
        self.project.add_to_neutron("network", "private")
        self.project.add_to_neutron("security_group", "web")
        self.sandbox.use_clouds(lab=self.project.cloud)
        certificate = self_signed(self.sandbox.root, "client")
        for name, file in (("cert", certificate.cert), ("key", certificate.key)):
            self._names[json.dumps(Path(file).read_text())[1:-1]] = f"<the {name}>"
        values = self.project.credentials() | {
            "cert": certificate.cert,
            "key": certificate.key,
            "folder": self.sandbox.root,
            "kubeconfig": self.sandbox.env["KUBECONFIG"],
            "namespace": self._own_namespace,
        }
        for folder in (release.folder / "examples", release.folder / "scripts"):
            for file in folder.rglob("*.*"):
                text = Template(file.read_text()).safe_substitute(values)
                self.sandbox.write(file.relative_to(folder), text.replace("example-", self._prefix))

    def clean_up(self) -> None:
        left = services.kubernetes(self._kube, self._prefix)
        self._kube.kubectl("delete", *(f"{found['resource']}/{found['name']}" for found in left))

    def note(self, step: str, result: Any, modules: str) -> None:
        """Keep a result, and what the services of the modules that ran hold now."""
        noted = {"result": result}
        for service, held in self._look(modules):
            noted[service] = "as before" if held == self._held.get(service) else held
            self._held[service] = held
            for found in held:
                # A result must give the very id that the service has, not only some id.
                if known := found.get("id") or found.get("uid"):
                    self._names[known] = f"<id of {found.get('name') or found['stack_name']}>"
        while step in self._steps:
            step += ", again"
        self._steps[step] = noted

    def steps(self) -> dict[str, Any]:
        # The prefix is in the other names' replacements, so it goes last.
        return normalise(self._steps, dict(reversed(self._names.items())))

    def _look(self, modules: str) -> Iterator[tuple[str, Any]]:
        if "heat" in modules:
            yield "heat", services.heat(self.project)
        if "sahara" in modules:
            yield "sahara", services.sahara(self.project)
        if re.search(r"\boc_", modules):
            yield "kubernetes", services.kubernetes(self._kube, self._prefix)


@contextmanager
def staged(release: Release, sandbox: Sandbox) -> Iterator[Stage]:
    for service in ("heat", "sahara"):
        lab.start(service)
    with ExitStack() as cleanup:
        project = cleanup.enter_context(closing(Project()))
        kube = Kube()
        cleanup.callback(kube.clean_up)
        stage = Stage(sandbox, project, kube)
        stage.set_up(release)
        cleanup.callback(stage.clean_up)
        yield stage
