"""A new user in a new project, so that a replay sees no other test's stacks or templates."""

from typing import Any

from keystoneauth1.identity.v3 import Password
from keystoneauth1.session import Session

from harness import lab
from harness.keystone import Keystone
from harness.sandbox import HANG_SECONDS


class Project:
    def __init__(self) -> None:
        self._admin = Keystone("lab-admin")
        self.name, password = lab.unique_name(), lab.unique_name()
        self.id = self._admin.create("project", name=self.name)["id"]
        self._user_id = self._admin.create("user", name=self.name, password=password)["id"]
        self._admin.add_member(self._user_id, self.id)
        self.cloud = lab.cloud()
        self.cloud["auth"].update(username=self.name, password=password, project_name=self.name)
        self._session = Session(Password(**self.cloud["auth"]), timeout=HANG_SECONDS)
        self._session.session.trust_env = False
        self._made: list[str] = []

    def get(self, service_type: str, path: str) -> Any:
        return self._session.get(self._url(service_type) + path).json()

    def add_to_neutron(self, kind: str, name: str) -> None:
        url = f"{self._url('network')}/v2.0/{kind.replace('_', '-')}s"
        made = self._session.post(url, json={kind: {"name": name}}).json()[kind]
        self._made.append(f"{url}/{made['id']}")

    def credentials(self) -> dict[str, str]:
        """Return the values for each way of signing in."""
        url = f"{self._admin.url}/users/{self._user_id}/application_credentials"
        body = {"application_credential": {"name": self.name, "secret": lab.unique_name()}}
        [made] = self._session.post(url, json=body).json().values()
        return {
            **self.cloud["auth"],
            "project_id": self.id,
            "token": self._session.get_token(),
            **{f"credential_{key}": made[key] for key in ("id", "name", "secret")},
        }

    def close(self) -> None:
        for url in self._made:
            self._session.delete(url)
        self._admin.clean_up()
        self._session.close()

    def _url(self, service_type: str) -> str:
        catalog = self._session.auth.get_access(self._session).service_catalog
        return str(catalog.url_for(service_type=service_type))
