"""A Keystone client that shares no code with Tenon, to make accounts and tokens."""

import functools
from typing import Any

import requests
from keystoneauth1.access import AccessInfoV3
from keystoneauth1.identity.v3 import Password
from keystoneauth1.session import Session

from harness import lab
from harness.sandbox import HANG_SECONDS

Json = dict[str, Any]

_SERVICES = {
    "identity": "keystone",
    "orchestration": "heat",
    "data-processing": "sahara",
    "compute": "nova",
    "network": "neutron",
    "image": "glance",
    "block-storage": "cinder",
}


def sign_in(cloud: str = "lab") -> AccessInfoV3:
    """Return a token and its catalog. Tests share them, so this token must not be revoked."""
    return _password(cloud).get_access(_session())


def endpoint(service_type: str, cloud: str = "lab", region: str = "") -> str:
    """Start a service, and return its address, by default in the cloud's own region."""
    lab.start(_SERVICES[service_type])
    catalog, region = sign_in(cloud).service_catalog, region or lab.cloud(cloud)["region_name"]
    return str(catalog.url_for(service_type=service_type, region_name=region))


def session_for(cloud: str = "lab") -> requests.Session:
    """Return a session that sends the shared token."""
    session = requests.Session()
    session.trust_env = False
    session.headers["X-Auth-Token"] = sign_in(cloud).auth_token
    return session


def _password(cloud: str) -> Password:
    return _password_in(lab.setup, cloud)


@functools.cache
def _password_in(_setup: str, cloud: str) -> Password:
    password = Password(**lab.cloud(cloud)["auth"])
    # A token is renewed long before it ends, so that it outlasts the test that takes it.
    password.MIN_TOKEN_LIFE_SECONDS = 45 * 60
    return password


@functools.cache
def _session() -> Session:
    session = Session(timeout=HANG_SECONDS)
    session.session.trust_env = False
    return session


class Keystone:
    def __init__(self, cloud: str = "lab") -> None:
        self._cloud = cloud
        self._session = session_for(cloud)
        self._made: list[str] = []
        self.url: str = lab.cloud(cloud)["auth"]["auth_url"]
        self.user_id: str = sign_in(cloud).user_id
        self.project_id: str = sign_in(cloud).project_id

    def new_token(self) -> str:
        return str(_password(self._cloud).get_auth_ref(_session()).auth_token)

    def revoke(self, token: str) -> None:
        self.request("DELETE", "/auth/tokens", headers={"X-Subject-Token": token})

    def create(self, kind: str, below: str = "", **fields: Any) -> Json:
        """Make something, by default with an unused name. `clean_up` deletes it."""
        body = {kind: {"name": lab.unique_name(), **fields}}
        made: Json = self.request("POST", f"{below}/{kind}s", json=body).json()[kind]
        self._made.append(f"{below}/{kind}s/{made['id']}")
        return made

    def delete(self, path: str) -> None:
        self._made.remove(path)
        self.request("DELETE", path)

    def put(self, path: str, **body: Json) -> None:
        """Make something whose id is the caller's to choose. `clean_up` deletes it."""
        self.request("PUT", path, json=body)
        self._made.append(path)

    def whose(self, token: str) -> tuple[str, str | None]:
        """Return the names of a token's user and project."""
        found = self.request("GET", "/auth/tokens", headers={"X-Subject-Token": token}).json()
        return found["token"]["user"]["name"], found["token"].get("project", {}).get("name")

    def add_member(self, member_id: str, project_id: str, kind: str = "users") -> None:
        [role] = self.request("GET", "/roles?name=member").json()["roles"]
        self.request("PUT", f"/projects/{project_id}/{kind}/{member_id}/roles/{role['id']}")

    def request(self, method: str, path: str, **options: Any) -> requests.Response:
        reply = self._session.request(method, self.url + path, timeout=HANG_SECONDS, **options)
        if not reply.ok:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text}")
        return reply

    def clean_up(self) -> None:
        for path in reversed(self._made):
            if path.startswith("/domains/"):
                self.request("PATCH", path, json={"domain": {"enabled": False}})
            self.request("DELETE", path)
        self._session.close()
