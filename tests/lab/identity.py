"""The lab's accounts and regions, and the calls to Keystone that make them."""

from api import Account, Api
from setups import SETUP

# The services' own settings name this region.
REGION = "RegionOne"
SECOND_REGION = "RegionTwo"
REGIONS = (REGION, SECOND_REGION) if SETUP.has_two_regions else (REGION,)

ADMIN = Account("admin", "lab-admin-password-7c1e94b2d6f3", "admin")
MEMBER = Account("demo", "lab-member-password-3f8a61c5e0d7", "demo")
# The user with which the services check tokens and call each other.
SERVICE_USER = Account("services", "lab-services-password-92d4b7e1a5c8", "service")


class Identity:
    """Keystone, as its administrator. Every method is safe to repeat."""

    def __init__(self, auth_url: str) -> None:
        self._api = Api(auth_url, ADMIN.sign_in(auth_url))

    def ensure(self, kind: str, key: dict[str, str], **fields: str) -> str:
        """The id of the object that the key finds, made or updated to have these fields."""
        current = self._api.find(f"{kind}s", **key)
        if not current:
            return str(self._api.call("POST", f"/{kind}s", {kind: key | fields})[kind]["id"])

        # Passwords are not returned, and setting one again would revoke the user's tokens.
        stale = {name: value for name, value in fields.items() if current.get(name, value) != value}
        if stale:
            self._api.call("PATCH", f"/{kind}s/{current['id']}", {kind: stale})
        return str(current["id"])

    def add_region(self, region: str) -> None:
        if region not in (listed["id"] for listed in self._api.call("GET", "/regions")["regions"]):
            self._api.call("POST", "/regions", {"region": {"id": region}})

    def grant(self, role: str, user_id: str, scope: str) -> None:
        role_id = self.ensure("role", {"name": role})
        self._api.call("PUT", f"/{scope}/users/{user_id}/roles/{role_id}")

    def add_account(self, account: Account, *roles: str) -> None:
        domain = {"domain_id": "default"}
        project_id = self.ensure("project", {"name": account.project} | domain)
        user_id = self.ensure(
            "user", {"name": account.username} | domain, password=account.password
        )
        for role in roles:
            self.grant(role, user_id, f"projects/{project_id}")

    def add_service(
        self, name: str, service_type: str, url: str, regions: tuple[str, ...] = REGIONS
    ) -> None:
        service_id = self.ensure("service", {"type": service_type}, name=name)
        for region in regions:
            for interface in ("public", "internal"):
                key = {"service_id": service_id, "interface": interface, "region_id": region}
                self.ensure("endpoint", key, url=url)
