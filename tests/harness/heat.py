"""A Heat client that shares no code with Tenon, to see what really happened."""

import time
from typing import Any

from harness import keystone, lab
from harness.sandbox import HANG_SECONDS

Json = dict[str, Any]


class Heat:
    def __init__(self, cloud: str = "lab", names_region: bool = True) -> None:
        self._session = keystone.session_for(cloud)
        if names_region:
            self._session.headers["X-Region-Name"] = lab.cloud(cloud)["region_name"]
        self._names: list[str] = []
        self.url = keystone.endpoint("orchestration", cloud)

    def new_name(self) -> str:
        """Return an unused stack name. `clean_up` deletes whatever takes it."""
        self._names.append(lab.unique_name())
        return self._names[-1]

    def create(self, name: str, template: Json | str, **fields: Any) -> Json | None:
        self.request("POST", "/stacks", {"stack_name": name, "template": template, **fields})
        return self.wait(name)

    def update(self, name: str, **fields: Any) -> Json | None:
        """Change only the given fields."""
        self.request("PATCH", self._path(name), fields)
        return self.wait(name)

    def delete(self, name: str) -> None:
        self.request("DELETE", self._path(name))
        self.wait(name)

    def wait(self, name: str) -> Json | None:
        """Return the stack once it is at rest, or None once its name is free."""
        deadline = time.monotonic() + HANG_SECONDS
        while time.monotonic() < deadline:
            stack = self.show(name, resolve_outputs=False)
            if not stack:
                return None
            if not stack["stack_status"].endswith(("IN_PROGRESS", "DELETE_COMPLETE")):
                return self.show(name)
            time.sleep(0.1)
        raise TimeoutError(f"stack {name} is still working")

    def wait_for_event(self, name: str, resource: str) -> None:
        deadline = time.monotonic() + HANG_SECONDS
        while all(event["resource_name"] != resource for event in self.events(name)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"resource {resource} of stack {name} has not started")
            time.sleep(0.1)

    def show(self, name: str, resolve_outputs: bool = True) -> Json | None:
        path = f"/stacks/{name}?resolve_outputs={resolve_outputs}"
        try:
            stack: Json = self.request("GET", path)["stack"]
        except FileNotFoundError as error:
            # Heat also answers 404 when it misses something inside a stack that exists.
            if "EntityNotFound" not in str(error):
                raise
            return None
        return stack

    def outputs(self, name: str) -> Json:
        outputs = self.request("GET", f"/stacks/{name}")["stack"]["outputs"]
        return {output["output_key"]: output["output_value"] for output in outputs}

    def template(self, name: str) -> Any:
        return self.request("GET", f"/stacks/{name}/template")

    def environment(self, name: str) -> Any:
        return self.request("GET", f"/stacks/{name}/environment")

    def files(self, name: str) -> Any:
        return self.request("GET", f"/stacks/{name}/files")

    def events(self, name: str) -> Any:
        return self.request("GET", f"/stacks/{name}/events?sort_dir=asc")["events"]

    def resources(self, name: str) -> Any:
        return self.request("GET", f"/stacks/{name}/resources")["resources"]

    def write_marker(self, name: str) -> set[str]:
        """Return a stack's event ids. Every write adds some, even one that changes nothing."""
        return {event["id"] for event in self.events(name)} if self.show(name) else set()

    def request(self, method: str, path: str, body: Json | None = None) -> Any:
        """Send any request below the project's endpoint. A 404 is a FileNotFoundError."""
        reply = self._session.request(method, self.url + path, json=body, timeout=HANG_SECONDS)
        if not reply.ok:
            kind = FileNotFoundError if reply.status_code == 404 else RuntimeError
            raise kind(f"{method} {path}: {reply.status_code} {reply.text}")
        return (
            reply.json() if "json" in reply.headers.get("Content-Type", "") and reply.text else None
        )

    def clean_up(self) -> None:
        for name in self._names:
            stack = self.show(name, resolve_outputs=False)
            if stack and stack["stack_status"] not in ("DELETE_IN_PROGRESS", "DELETE_COMPLETE"):
                self.request("DELETE", f"/stacks/{stack['stack_name']}/{stack['id']}")
        self._session.close()

    def _path(self, name: str) -> str:
        stack = self.request("GET", f"/stacks/{name}")["stack"]
        return f"/stacks/{stack['stack_name']}/{stack['id']}"
