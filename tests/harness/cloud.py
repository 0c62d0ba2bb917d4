"""A client of Nova, Neutron, Glance and Cinder that shares no code with Tenon."""

import time
from typing import Any

from harness import keystone
from harness.sandbox import HANG_SECONDS

Json = dict[str, Any]

# Each collection's service, and its path below that service's address in the catalog.
_COLLECTIONS = {
    "servers": ("compute", "/servers"),
    "keypairs": ("compute", "/os-keypairs"),
    "flavors": ("compute", "/flavors"),
    "server_groups": ("compute", "/os-server-groups"),
    "networks": ("network", "/v2.0/networks"),
    "subnets": ("network", "/v2.0/subnets"),
    "ports": ("network", "/v2.0/ports"),
    "routers": ("network", "/v2.0/routers"),
    "floatingips": ("network", "/v2.0/floatingips"),
    "security_groups": ("network", "/v2.0/security-groups"),
    "security_group_rules": ("network", "/v2.0/security-group-rules"),
    "images": ("image", "/v2/images"),
    "volumes": ("block-storage", "/volumes"),
    "volume_types": ("block-storage", "/types"),
}


class Cloud:
    def __init__(self, cloud: str = "lab", region: str = "") -> None:
        self._cloud, self._region = cloud, region
        self._session = keystone.session_for(cloud)
        self._made: list[tuple[str, str]] = []

    def get(self, collection: str, object_id: str) -> Json | None:
        reply = self._request("GET", collection, f"/{object_id}", missing_ok=True)
        return reply and reply.get(collection.removesuffix("s"), reply)

    def actions(self, server_id: str) -> list[Json]:
        """Return Nova's record of what was done to a server, such as a rebuild or a resize."""
        reply = self._request("GET", "servers", f"/{server_id}/os-instance-actions")
        return list(reply["instanceActions"])

    def ports_of(self, server_id: str) -> list[Json]:
        return list(self._request("GET", "ports", params={"device_id": server_id})["ports"])

    def named(self, collection: str, name: str) -> list[Json]:
        listed = self._request("GET", collection, params={"name": name})[collection]
        return [found for found in listed if found["name"] == name]

    def id_of(self, collection: str, name: str) -> str:
        [found] = self.named(collection, name)
        return str(found["id"])

    def create(self, collection: str, **fields: Any) -> Json:
        """`close` deletes it."""
        kind = collection.removesuffix("s")
        # Glance alone does not wrap an object in its kind.
        reply = self._request(
            "POST", collection, json=fields if kind == "image" else {kind: fields}
        )
        made: Json = reply.get(kind, reply)
        self._made.append((collection, made["id"]))
        return made

    def update(self, collection: str, object_id: str, **fields: Any) -> None:
        self.send("PUT", collection, object_id, {collection.removesuffix("s"): fields})

    def send(self, method: str, collection: str, below: str, body: Json | None = None) -> Any:
        """Send any request below a collection. Nova takes it in a recent microversion."""
        version = {"X-OpenStack-Nova-API-Version": "2.85"}
        return self._request(method, collection, below and f"/{below}", json=body, headers=version)

    def wait_for(self, collection: str, object_id: str, **fields: Any) -> None:
        """Wait until an object's fields have some values or, without any, until it is gone."""
        deadline = time.monotonic() + HANG_SECONDS
        while found := self.get(collection, object_id):
            if fields and fields.items() <= found.items():
                return
            if time.monotonic() > deadline:
                raise TimeoutError(f"{collection} has {found}, and not {fields}")
            time.sleep(0.2)

    def delete(self, collection: str, object_id: str) -> None:
        self._request("DELETE", collection, f"/{object_id}", missing_ok=True)

    def close(self) -> None:
        for collection, object_id in reversed(self._made):
            self.delete(collection, object_id)
        self._session.close()

    def _request(
        self, method: str, collection: str, below: str = "", missing_ok: bool = False, **more: Any
    ) -> Any:
        service_type, path = _COLLECTIONS[collection]
        url = keystone.endpoint(service_type, self._cloud, self._region) + path + below
        reply = self._session.request(method, url, timeout=HANG_SECONDS, **more)
        if reply.status_code == 404 and missing_ok:
            return None
        if not reply.ok:
            raise RuntimeError(f"{method} {url}: {reply.status_code} {reply.text}")
        return reply.json() if reply.text else None
