"""A Sahara client that shares no code with Tenon, to see what really happened.

A `kind` is "node-group-templates" or "cluster-templates".
"""

import sqlite3
import uuid
from contextlib import closing
from typing import Any

from harness import keystone, lab
from harness.sandbox import HANG_SECONDS

Json = dict[str, Any]

PLUGIN = "vanilla"
VERSION = "2.8.2"

# In the order in which they can be deleted.
_KINDS = ("cluster-templates", "node-group-templates")
_DATABASE = lab.LAB / "state" / "sahara" / "sahara.db"


class Sahara:
    PLUGIN = PLUGIN
    VERSION = VERSION

    def __init__(self, cloud: str = "lab") -> None:
        self._cloud = cloud
        self._names: list[str] = []
        self._clusters: list[str] = []
        self._session = keystone.session_for(cloud)
        self.project_id = keystone.sign_in(cloud).project_id
        self.url = keystone.endpoint("data-processing", cloud)
        self.v2_url = self.url.partition("/v1.1/")[0] + "/v2"
        self.compute_url = keystone.endpoint("compute", cloud)
        self.network_url = keystone.endpoint("network", cloud)

    def new_name(self) -> str:
        """Return an unused template name. `clean_up` deletes whatever takes it."""
        self._names.append(lab.unique_name())
        return self._names[-1]

    def get(self, kind: str, name: str) -> Json | None:
        """Return the project's own template of that name."""
        return next(iter(self._own(kind, f"?name={name}")), None)

    def create(self, kind: str, **fields: Any) -> Json:
        """Make a template, with defaults for the fields that Sahara requires."""
        body = {"name": self.new_name(), "plugin_name": PLUGIN, "hadoop_version": VERSION}
        if kind == "node-group-templates":
            body |= {"flavor_id": "1", "node_processes": ["datanode"]}
        [made] = self.request("POST", f"/{kind}", body | fields).values()
        return self._show(kind, made["id"])

    def update(self, kind: str, name: str, /, **fields: Any) -> Json:
        """Change only the given fields."""
        template = self.get(kind, name)
        if not template:
            raise FileNotFoundError(f"{name} is not among the project's {kind}")
        self.request("PUT", f"/{kind}/{template['id']}", fields)
        return self._show(kind, template["id"])

    def add_cluster(self, cluster_template_id: str) -> Json:
        """Make Sahara hold a cluster of that template. With no engine, only its database can."""
        cluster_id = str(uuid.uuid4())
        row = {
            "id": cluster_id,
            "name": lab.unique_name(),
            "tenant_id": self.project_id,
            "cluster_template_id": cluster_template_id,
            "plugin_name": PLUGIN,
            "hadoop_version": VERSION,
            "status": "Active",
            "cluster_configs": "{}",
            "management_private_key": "",
            "management_public_key": "",
        }
        placeholders = ", ".join(f":{column}" for column in row)
        _execute(f"INSERT INTO clusters ({', '.join(row)}) VALUES ({placeholders})", row)
        self._clusters.append(cluster_id)
        return self._show("clusters", cluster_id)

    def register_image(self, image_id: str) -> None:
        self.request("POST", f"/images/{image_id}", {"username": "debian"})
        self.request("POST", f"/images/{image_id}/tag", {"tags": [PLUGIN, VERSION]})

    def network_id(self, name: str) -> str:
        return self._neutron_id("networks", name)

    def security_group_id(self, name: str) -> str:
        return self._neutron_id("security-groups", name)

    def v2_cloud(self) -> Json:
        """Return the cloud's entry, altered to lead to API v2."""
        return {**lab.cloud(self._cloud), "data_processing_endpoint_override": self.v2_url}

    def request(self, method: str, path: str, body: Json | None = None) -> Any:
        """Send any request below the project's v1.1 endpoint. A 404 is a FileNotFoundError."""
        return self._send(method, self.url + path, body)

    def clean_up(self) -> None:
        for cluster_id in self._clusters:
            _execute("DELETE FROM clusters WHERE id = :id", {"id": cluster_id})
        for kind in _KINDS:
            for template in self._own(kind):
                if template["name"] in self._names:
                    self._delete(kind, template)
        self._session.close()

    def _own(self, kind: str, query: str = "") -> list[Json]:
        templates = self.request("GET", f"/{kind}{query}")[kind.replace("-", "_")]
        return [template for template in templates if template["tenant_id"] == self.project_id]

    def _show(self, kind: str, object_id: str) -> Json:
        [found] = self.request("GET", f"/{kind}/{object_id}").values()
        return found

    def _delete(self, kind: str, template: Json) -> None:
        path = f"/{kind}/{template['id']}"
        if template["is_protected"]:
            self.request("PUT", path, {"is_protected": False})
        self.request("DELETE", path)

    def _neutron_id(self, kind: str, name: str) -> str:
        reply = self._send("GET", f"{self.network_url}/v2.0/{kind}?name={name}")
        [found] = reply[kind.replace("-", "_")]
        return str(found["id"])

    def _send(self, method: str, url: str, body: Json | None = None) -> Any:
        reply = self._session.request(method, url, json=body, timeout=HANG_SECONDS)
        if not reply.ok:
            kind = FileNotFoundError if reply.status_code == 404 else RuntimeError
            raise kind(f"{method} {url}: {reply.status_code} {reply.text}")
        return reply.json() if reply.text else None


def _execute(statement: str, values: Json) -> None:
    with closing(sqlite3.connect(_DATABASE, timeout=HANG_SECONDS)) as database, database:
        database.execute(statement, values)
