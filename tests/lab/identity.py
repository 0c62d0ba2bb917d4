"""The lab's accounts, and just enough of a Keystone client to make them."""

import json
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass
from typing import Any

from layout import LabError

REGION = "RegionOne"


@dataclass(frozen=True)
class Account:
    """A user of the default domain. Passwords are distinctive so that a test can spot a leak."""

    username: str
    password: str
    project: str

    def auth(self, auth_url: str) -> dict[str, str]:
        return {
            "auth_url": auth_url,
            "username": self.username,
            "password": self.password,
            "project_name": self.project,
            "user_domain_name": "Default",
            "project_domain_name": "Default",
        }


ADMIN = Account("admin", "lab-admin-password-7c1e94b2d6f3", "admin")
MEMBER = Account("demo", "lab-member-password-3f8a61c5e0d7", "demo")


class Identity:
    """Keystone, as its administrator. Every method is safe to repeat."""

    def __init__(self, auth_url: str) -> None:
        self._auth_url = auth_url
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self._headers = {"Content-Type": "application/json"}
        self._sign_in()

    def ensure(self, kind: str, key: dict[str, str], **fields: str) -> str:
        """The id of the object that the key finds, made or updated to have these fields."""
        found = self._call("GET", f"/{kind}s?{urllib.parse.urlencode(key)}")[f"{kind}s"]
        if not found:
            return str(self._call("POST", f"/{kind}s", {kind: key | fields})[kind]["id"])

        current = found[0]
        # Passwords are not returned, and setting one again would revoke the user's tokens.
        stale = {name: value for name, value in fields.items() if current.get(name, value) != value}
        if stale:
            self._call("PATCH", f"/{kind}s/{current['id']}", {kind: stale})
        return str(current["id"])

    def grant(self, role: str, user_id: str, scope: str) -> None:
        role_id = self.ensure("role", {"name": role})
        self._call("PUT", f"/{scope}/users/{user_id}/roles/{role_id}")

    def add_account(self, account: Account, *roles: str) -> None:
        domain = {"domain_id": "default"}
        project_id = self.ensure("project", {"name": account.project} | domain)
        user_id = self.ensure(
            "user", {"name": account.username} | domain, password=account.password
        )
        for role in roles:
            self.grant(role, user_id, f"projects/{project_id}")

    def add_service(self, name: str, service_type: str, url: str) -> None:
        service_id = self.ensure("service", {"type": service_type}, name=name)
        for interface in ("public", "internal"):
            key = {"service_id": service_id, "interface": interface}
            self.ensure("endpoint", key, url=url, region_id=REGION)

    def _sign_in(self) -> None:
        domain = {"id": "default"}
        user = {"name": ADMIN.username, "password": ADMIN.password, "domain": domain}
        auth = {
            "identity": {"methods": ["password"], "password": {"user": user}},
            "scope": {"project": {"name": ADMIN.project, "domain": domain}},
        }
        with self._open("POST", "/auth/tokens", {"auth": auth}) as reply:
            self._headers["X-Auth-Token"] = reply.headers["X-Subject-Token"]

    def _call(self, method: str, path: str, body: object = None) -> Any:
        with self._open(method, path, body) as reply:
            return json.loads(reply.read() or "{}")

    def _open(self, method: str, path: str, body: object) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._auth_url + path, data, self._headers, method=method)
        try:
            return self._opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            raise LabError(f"Keystone refused {method} {path}: {error.read().decode()}") from error
