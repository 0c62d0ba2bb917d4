"""A Keystone client that shares no code with Tenon, to make accounts and tokens."""

from typing import Any

import requests

from harness import lab
from harness.sandbox import HANG_SECONDS

Json = dict[str, Any]


class Keystone:
    def __init__(self, cloud: str = "lab") -> None:
        self._auth = lab.cloud(cloud)["auth"]
        self._session = requests.Session()
        self._session.trust_env = False
        self._made: list[str] = []
        self.url: str = self._auth["auth_url"]
        reply = self._sign_in()
        self._session.headers["X-Auth-Token"] = reply.headers["X-Subject-Token"]
        self.user_id: str = reply.json()["token"]["user"]["id"]
        self.project_id: str = reply.json()["token"]["project"]["id"]

    def new_token(self) -> str:
        return self._sign_in().headers["X-Subject-Token"]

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

    def add_member(self, user_id: str, project_id: str) -> None:
        [role] = self.request("GET", "/roles?name=member").json()["roles"]
        self.request("PUT", f"/projects/{project_id}/users/{user_id}/roles/{role['id']}")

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

    def _sign_in(self) -> requests.Response:
        auth, domain = self._auth, {"id": "default"}
        user = {"name": auth["username"], "password": auth["password"], "domain": domain}
        identity = {"methods": ["password"], "password": {"user": user}}
        scope = {"project": {"name": auth["project_name"], "domain": domain}}
        body = {"auth": {"identity": identity, "scope": scope}}
        return self.request("POST", "/auth/tokens", json=body)
