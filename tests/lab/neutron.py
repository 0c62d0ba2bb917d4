"""Neutron, with a driver that binds every port without an agent. Each region has its own."""

from itertools import product
from typing import Any

import keystone
import oslo
from api import Api
from daemon import Daemon
from environments import CLOUD
from identity import ADMIN, MEMBER, REGIONS, Identity
from service import Service

_PUBLIC_RANGE = "172.24.0.0/20"
_MEMBERS_RANGES = {"private": "10.0.0.0/22", "backend": "10.1.0.0/22"}
_SECURITY_GROUPS = ("web", "db")


class _Neutron:
    def __init__(self, name: str, region: str) -> None:
        self._daemon = Daemon(name)
        self._region = region
        self.service = Service(
            self._daemon,
            self.start,
            software=(CLOUD,),
            needs=(keystone.SERVICE,),
            register=self.register,
            seed=self.seed,
        )

    def start(self) -> None:
        config = {
            "DEFAULT": oslo.defaults(self._daemon)
            | {
                "api_paste_config": str(CLOUD.path / "etc" / "neutron" / "api-paste.ini"),
                "core_plugin": "ml2",
                "service_plugins": "router",
                # There are no agents to tell, and the lab's Nova does not wait for a port.
                "rpc_workers": "0",
                "dhcp_agent_notification": "false",
                "network_auto_schedule": "false",
                "router_auto_schedule": "false",
            },
            "database": oslo.database("neutron"),
            "keystone_authtoken": keystone.token_checking(),
            "nova": keystone.service_client(),
            "placement": keystone.service_client(),
            "oslo_concurrency": {"lock_path": "locks"},
            "quotas": {"quota_driver": "neutron.db.quota.driver_null.DbQuotaDriverNull"},
            "ml2": {
                "type_drivers": "local,flat,vxlan",
                "project_network_types": "vxlan",
                "mechanism_drivers": "lab",
                "extension_drivers": "port_security",
            },
            "ml2_type_vxlan": {"vni_ranges": "1:1000"},
        }
        oslo.start(self._daemon, "neutron", config, CLOUD)

    def register(self, identity: Identity) -> None:
        identity.add_service("neutron", "network", self._daemon.url, (self._region,))

    def seed(self) -> None:
        admin, member = (
            keystone.api_as(who, f"{self._daemon.url}/v2.0") for who in (ADMIN, MEMBER)
        )
        _add_default_rules(admin)
        public = _ensure_network(admin, "public", _PUBLIC_RANGE, {"router:external": True})
        subnets = {
            name: _ensure_network(member, name, addresses, {})
            for name, addresses in _MEMBERS_RANGES.items()
        }
        gateway = {"external_gateway_info": {"network_id": public["network_id"]}}
        router = _ensure(member, "router", "router1", gateway)
        if not member.find("ports", device_id=router["id"]):
            interface = {"subnet_id": subnets["private"]["id"]}
            member.call("PUT", f"/routers/{router['id']}/add_router_interface", interface)
        for name in _SECURITY_GROUPS:
            _ensure(member, "security_group", name, {})


def _add_default_rules(admin: Api) -> None:
    """Neutron's migrations add these, but the lab makes its tables from the models."""
    rules = (
        {"direction": "egress", "used_in_non_default_sg": True},
        {"direction": "ingress", "used_in_non_default_sg": False, "remote_group_id": "PARENT"},
    )
    for rule, family in product(rules, ("IPv4", "IPv6")):
        key = {"direction": str(rule["direction"]), "ethertype": family}
        if not admin.find("default-security-group-rules", **key):
            body = {"default_security_group_rule": rule | key | {"used_in_default_sg": True}}
            admin.call("POST", "/default-security-group-rules", body)


def _ensure_network(api: Api, name: str, addresses: str, fields: dict[str, Any]) -> Any:
    """Returns the network's subnet."""
    network = _ensure(api, "network", name, fields)
    subnet = {"network_id": network["id"], "cidr": addresses, "ip_version": 4}
    return _ensure(api, "subnet", f"{name}-subnet", subnet)


def _ensure(api: Api, kind: str, name: str, fields: dict[str, Any]) -> Any:
    collection = f"{kind}s".replace("_", "-")
    found = api.find(collection, name=name)
    return found or api.call("POST", f"/{collection}", {kind: fields | {"name": name}})[kind]


# Only a lab with two regions has the second.
SERVICES = tuple(
    _Neutron(name, region).service
    for name, region in zip(("neutron", "neutron-two"), REGIONS, strict=False)
)
SERVICE = SERVICES[0]
