"""A Kubernetes client that shares no code with Tenon, on a namespace of its own."""

import base64
import http.client
import json
import ssl
import subprocess
import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import requests

from harness import lab
from harness.proxy import Answer, Proxy, Request
from harness.sandbox import HANG_SECONDS
from harness.tls import Certificate

Json = dict[str, Any]

_RBAC = "rbac.authorization.k8s.io"
_GROUPS = {
    "roles": _RBAC,
    "rolebindings": _RBAC,
    "clusterroles": _RBAC,
    "clusterrolebindings": _RBAC,
    "localsubjectaccessreviews": "authorization.k8s.io",
    **dict.fromkeys(("deployments", "statefulsets", "daemonsets"), "apps"),
}
_CLUSTER_WIDE = ("namespaces", "clusterroles", "clusterrolebindings")
_CERTIFICATE = str(lab.LAB / "state" / "kubernetes" / "server.crt")


class Kube:
    """The lab's administrator. A `resource` is spelled as in a URL, such as "secrets"."""

    def __init__(self, existing: str = "") -> None:
        """Make a namespace, or use one that exists."""
        config = lab.kubeconfig()
        [token] = [user["user"]["token"] for user in config["users"] if user["name"] == "lab"]
        self.url: str = config["clusters"][0]["cluster"]["server"]
        self.credentials = {"Authorization": f"Bearer {token}"}
        self.namespace = existing or lab.unique_name()
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.verify = _CERTIFICATE
        self._session.headers.update(self.credentials)
        if not existing:
            self.create("namespaces", {"metadata": {"name": self.namespace}})

    def kubectl(self, *args: str, stdin: str = "") -> str:
        done = subprocess.run(
            ["kubectl", "--namespace", self.namespace, *args],
            input=stdin,
            env=lab.environment(),
            capture_output=True,
            text=True,
            timeout=HANG_SECONDS,
            check=False,
        )
        if done.returncode != 0:
            raise RuntimeError(f"kubectl {' '.join(args)}: {done.stderr}")
        return done.stdout

    def get(self, resource: str, name: str) -> Json | None:
        reply = self._request("GET", f"{self._path(resource)}/{name}")
        return None if reply.status_code == requests.codes.not_found else _json(reply)

    def create(self, resource: str, body: Json) -> Json:
        """The body needs no `apiVersion` or `kind`."""
        return _json(self._request("POST", self._path(resource), json=body))

    def patch(self, resource: str, name: str, merge_patch: Json) -> Json:
        headers = {"Content-Type": "application/merge-patch+json"}
        path = f"{self._path(resource)}/{name}"
        return _json(self._request("PATCH", path, json=merge_patch, headers=headers))

    def all(self, resource: str) -> dict[str, Json]:
        """Return every object of the kind, by name."""
        items = _json(self._request("GET", self._path(resource)))["items"]
        return {item["metadata"]["name"]: item for item in items}

    def names(self, resource: str) -> list[str]:
        return sorted(self.all(resource))

    def data(self, name: str) -> dict[str, bytes]:
        """Return the decoded data of a secret, which must exist."""
        secret = _json(self._request("GET", f"{self._path('secrets')}/{name}"))
        return {key: base64.b64decode(value) for key, value in secret.get("data", {}).items()}

    def create_deployment(self, name: str, resource: str = "deployments") -> None:
        """Make a workload. With no controller manager, it gets no pods."""
        labels, containers = {"app": name}, [{"name": name, "image": "example.org/app"}]
        template = {"metadata": {"labels": labels}, "spec": {"containers": containers}}
        spec = {"selector": {"matchLabels": labels}, "template": template}
        self.create(resource, {"metadata": {"name": name}, "spec": spec})

    def restarts(self, name: str, resource: str = "deployments") -> int:
        """Count the changes of a workload's spec, each of which would roll its pods."""
        return int(self.all(resource)[name]["metadata"]["generation"]) - 1

    def grant(self, verbs: list[str], resources: list[str]) -> None:
        """Give the user `limited` these rights in the namespace."""
        self.grant_exactly("limited", [(verb, r) for verb in verbs for r in resources])

    def grant_exactly(
        self, user: str, rights: Collection[tuple[str, str]], everywhere: bool = False
    ) -> None:
        """Give a user some verbs on some resources, and wait until they count."""
        name, kind = lab.unique_name(), "ClusterRole" if everywhere else "Role"
        rules = [
            {"apiGroups": [_GROUPS.get(resource, "")], "verbs": [verb], "resources": [resource]}
            for verb, resource in rights
        ]
        self.create(f"{kind.lower()}s", {"metadata": {"name": name}, "rules": rules})
        binding = {
            "metadata": {"name": name},
            "roleRef": {"apiGroup": _RBAC, "kind": kind, "name": name},
            "subjects": [{"apiGroup": _RBAC, "kind": "User", "name": user}],
        }
        self.create(f"{kind.lower()}bindings", binding)

        deadline = time.monotonic() + HANG_SECONDS
        while not all(self._allows(user, *right) for right in rights):
            if time.monotonic() > deadline:
                raise TimeoutError(f"the rights {rights} never took effect")
            time.sleep(0.02)

    def clean_up(self) -> None:
        """Empty the namespace. With no controller manager, it could not finish deleting."""
        for resource in ("secrets", "configmaps", "serviceaccounts", "rolebindings", "roles"):
            _json(self._request("DELETE", self._path(resource)))
        self._session.close()

    def _allows(self, user: str, verb: str, resource: str) -> bool:
        group = _GROUPS.get(resource, "")
        action = {"namespace": self.namespace, "verb": verb, "group": group, "resource": resource}
        review = {"spec": {"user": user, "resourceAttributes": action}}
        return bool(self.create("localsubjectaccessreviews", review)["status"]["allowed"])

    def _path(self, resource: str) -> str:
        api = f"/apis/{_GROUPS[resource]}/v1" if resource in _GROUPS else "/api/v1"
        scope = "" if resource in _CLUSTER_WIDE else f"/namespaces/{self.namespace}"
        return f"{api}{scope}/{resource}"

    def _request(self, method: str, path: str, **options: Any) -> requests.Response:
        return self._session.request(method, self.url + path, timeout=HANG_SECONDS, **options)


class KubeProxy(Proxy):
    """Whoever the client is, the API server sees the administrator."""

    def __init__(self, kube: Kube, own: Certificate | None = None) -> None:
        self._credentials = kube.credentials
        self._tls = ssl.create_default_context(cafile=_CERTIFICATE)
        super().__init__(kube.url, own)

    def forward(self, request: Request) -> Answer:
        return super().forward(replace(request, headers=request.headers | self._credentials))

    def _connect(self, address: str) -> http.client.HTTPConnection:
        return http.client.HTTPSConnection(address, timeout=HANG_SECONDS, context=self._tls)


class KubeSubject:
    """What the Kubernetes subjects of the shared scenarios share. They look with kubectl."""

    resource: str

    def __init__(self, kube: Kube) -> None:
        self.kube = kube

    def shown(self, name: str) -> Json | None:
        text = self.kube.kubectl("get", self.resource, name, "--ignore-not-found", "-o", "json")
        return json.loads(text) if text else None

    def write_marker(self) -> str:
        """Return the version of every object of the kind, so that a stray one shows too."""
        versions = "jsonpath={.items[*].metadata.resourceVersion}"
        return self.kube.kubectl("get", self.resource, "-o", versions)


def kubeconfig_for(server: str) -> Json:
    """Return a kubeconfig that reaches `server` with no credentials."""
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "lab",
        "clusters": [{"name": "lab", "cluster": {"server": server}}],
        "contexts": [{"name": "lab", "context": {"cluster": "lab"}}],
    }


def _json(reply: requests.Response) -> Json:
    if not reply.ok:
        raise RuntimeError(f"{reply.request.method} {reply.url}: {reply.status_code} {reply.text}")
    body: Json = reply.json()
    return body
