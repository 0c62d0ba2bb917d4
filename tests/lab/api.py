"""Just enough of an OpenStack client to register and seed the lab's services."""

import json
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass
from typing import Any

from layout import LabError

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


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

    def sign_in(self, auth_url: str) -> str:
        domain = {"id": "default"}
        user = {"name": self.username, "password": self.password, "domain": domain}
        auth = {
            "identity": {"methods": ["password"], "password": {"user": user}},
            "scope": {"project": {"name": self.project, "domain": domain}},
        }
        with Api(auth_url, token="").open("POST", "/auth/tokens", {"auth": auth}) as reply:
            return str(reply.headers["X-Subject-Token"])


@dataclass(frozen=True)
class Api:
    url: str
    token: str

    def find(self, collection: str, **key: str) -> Any:
        """The first object of a collection, such as "security-groups", with these fields."""
        page = self.call("GET", f"/{collection}?{urllib.parse.urlencode(key)}")
        listed = page[collection.removeprefix("os-").replace("-", "_")]
        return next((item for item in listed if key.items() <= item.items()), None)

    def call(self, method: str, path: str, body: object = None) -> Any:
        with self.open(method, path, body) as reply:
            return json.loads(reply.read() or "{}")

    def open(self, method: str, path: str, body: object) -> Any:
        """Send bytes as they are, and any other body as JSON."""
        if isinstance(body, bytes):
            data, kind = body, "application/octet-stream"
        else:
            data, kind = b"" if body is None else json.dumps(body).encode(), "application/json"
        headers = {"Content-Type": kind, "X-Auth-Token": self.token}
        request = urllib.request.Request(self.url + path, data or None, headers, method=method)
        try:
            return _OPENER.open(request, timeout=120)
        except urllib.error.HTTPError as error:
            raise LabError(f"{method} {self.url}{path} failed: {error.read().decode()}") from error
