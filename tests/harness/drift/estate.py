"""A stack with every type that drift covers, and its state as the services show it."""

import json
import re
from typing import Any

from harness.cloud import Cloud
from harness.guarded import of, resource
from harness.heat import Json
from harness.stack import Stack

PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"
AT_REST = {"OS-EXT-STS:task_state": None}


def ref(name: str) -> Json:
    return {"get_resource": name}


def tcp(port: int, **more: Any) -> Json:
    return {"protocol": "tcp", "port_range_min": port, "port_range_max": port, **more}


def server(**properties: Any) -> Json:
    usual = {"image": "debian-12", "flavor": "m1.small", "user_data_format": "RAW"}
    return resource("Nova::Server", **usual | properties)


def _resources(unique: str, later: bool) -> Json:
    """The later version replaces the servers and changes the rules, so Heat needs its records."""
    net, subnet, tags = ref("net"), ref("subnet"), ["a", "b"]
    script = {"user_data": "later"} if later else {}
    routed = {"depends_on": "link"}
    return {
        "net": resource(
            "Neutron::Net",
            name="blue",
            admin_state_up=True,
            tags=tags,
            port_security_enabled=True,
            value_specs={"description": "ours", "mtu": 1400},
        ),
        "subnet": resource(
            "Neutron::Subnet",
            network=net,
            name="blue-subnet",
            cidr="10.7.0.0/24",
            gateway_ip="10.7.0.1",
            enable_dhcp=True,
            dns_nameservers=["10.0.0.53"],
            tags=tags,
            allocation_pools=[{"start": "10.7.0.100", "end": "10.7.0.200"}],
            host_routes=[{"destination": "10.99.0.0/16", "nexthop": "10.7.0.9"}],
        ),
        "router": resource(
            "Neutron::Router",
            name="edge",
            admin_state_up=True,
            tags=tags,
            external_gateway_info={"network": "public"},
        ),
        "link": resource("Neutron::RouterInterface", router=ref("router"), subnet=subnet),
        "firewall": resource(
            "Neutron::SecurityGroup",
            name="wall",
            description="ours",
            rules=[
                tcp(2222 if later else 22, remote_ip_prefix="10.0.0.0/8"),
                {"protocol": "icmp", "remote_mode": "remote_group_id"},
            ],
        ),
        "closed": resource("Neutron::SecurityGroup", rules=[tcp(443, direction="egress")]),
        "plain": resource("Neutron::SecurityGroup"),
        "rule": resource(
            "Neutron::SecurityGroupRule", security_group=ref("plain"), **tcp(81 if later else 80)
        ),
        "port": resource(
            "Neutron::Port",
            network=net,
            name="front",
            admin_state_up=True,
            tags=tags,
            fixed_ips=[{"subnet": subnet, "ip_address": "10.7.0.20"}],
            port_security_enabled=True,
            security_groups=[ref("firewall")],
            allowed_address_pairs=[{"ip_address": "10.7.0.50"}],
        ),
        "address": resource("Neutron::FloatingIP", floating_network="public", port_id=ref("port"))
        | routed,
        "spare": resource("Neutron::FloatingIP", floating_network="public"),
        "pointer": resource(
            "Neutron::FloatingIPAssociation", floatingip_id=ref("spare"), port_id=ref("port")
        )
        | routed,
        "key": resource("Nova::KeyPair", name=unique, public_key=PUBLIC_KEY),
        "apart": resource("Nova::ServerGroup", policies=["soft-anti-affinity"]),
        "web": server(
            name="web",
            networks=[{"port": ref("port")}],
            tags=tags,
            key_name="ops",
            **script,
            metadata={"role": "web", "weight": 3, "ip": {"get_attr": ["subnet", "cidr"]}},
        ),
        "app": server(
            networks=[{"subnet": subnet, "fixed_ip": f"10.7.0.{31 if later else 30}"}],
            security_groups=[ref("plain")],
            **script,
        ),
        "job": server(networks=[{"network": net}], **script) | {"depends_on": "subnet"},
        "pool": resource(
            "Heat::ResourceGroup",
            count=2,
            resource_def=server(name="pool-%index%", networks=[{"subnet": subnet}], **script),
        ),
        "data": resource(
            "Cinder::Volume",
            size=1,
            name="data",
            description="ours",
            metadata={"tier": "gold"},
            read_only=False,
        ),
        "disk": resource(
            "Cinder::VolumeAttachment", instance_uuid=ref("job"), volume_id=ref("data")
        ),
    }


class Estate:
    """Some of the resources, with all that they need."""

    def __init__(self, stack: Stack, cloud: Cloud, *names: str) -> None:
        self.stack, self.cloud, self._names = stack, cloud, names
        self.args = {"template": self.template()}
        assert stack.run(**self.args).outcome == "changed"
        self.id = self.ids()

    def template(self, later: bool = False) -> Json:
        every, chosen = _resources(self.stack.name, later), {}
        wanted = list(self._names or every.keys() - {"address"})  # A port has one floating IP.
        while wanted:
            name = wanted.pop()
            chosen[name] = definition = every[name]
            needs = r'"(?:get_resource|get_attr|depends_on)": \[?"(\w+)"'
            wanted += set(re.findall(needs, json.dumps(definition))) - chosen.keys() - set(wanted)
        return of(**dict(sorted(chosen.items())))

    def ids(self) -> dict[str, str]:
        return {path: listed["physical_resource_id"] for path, listed in self._listed().items()}

    def _listed(self) -> dict[str, Json]:
        path = f"/stacks/{self.stack.name}/resources?nested_depth=1"
        return {
            "/".join(filter(None, [r.get("parent_resource"), r["resource_name"]])): r
            for r in self.stack.heat.request("GET", path)["resources"]
        }

    def state(self) -> Json:
        """Return what the template has a say in, with each id replaced by its resource's path."""
        state, listed = {}, self._listed()
        for path, r in listed.items():
            if kind := _KINDS.get(r["resource_type"].rpartition("::")[2]):
                state[path] = self._describe(kind, r["physical_resource_id"])
        text = json.dumps(state, sort_keys=True)
        for path, r in listed.items():
            if len(r["physical_resource_id"]) == 36:
                text = text.replace(r["physical_resource_id"], path)
        return dict(json.loads(text))

    def _describe(self, kind: str, object_id: str) -> Json | None:
        if not self.cloud.get(kind, object_id):
            return None
        [live] = self.cloud.send("GET", kind, object_id).values()
        if kind in ("servers", "routers"):
            ports = self.cloud.ports_of(object_id)
            live["ports"] = [[p["network_id"], sorted(p["security_groups"])] for p in ports]
        elif kind == "security_groups":
            live["rules"] = [{f: r[f] for f in _RULE} for r in live["security_group_rules"]]
        elif kind == "volumes":
            live["attachments"] = [a["server_id"] for a in live["attachments"]]
        elif kind == "ports":
            live["allowed_address_pairs"] = [p["ip_address"] for p in live["allowed_address_pairs"]]
        if kind == "servers":  # Its ports have the groups.
            live.pop("security_groups", None)
        if gateway := live.get("external_gateway_info"):
            live["gateway"] = gateway["network_id"]
        if self.stack.name in live.get("name", "") or kind == "server_groups":
            del live["name"]  # Heat makes up another each time.
        kept = {field: v for field, v in live.items() if field in _FIELDS}
        return {f: sorted(v, key=str) if isinstance(v, list) else v for f, v in kept.items()}


_KINDS = {
    "Net": "networks", "Subnet": "subnets", "Router": "routers", "Port": "ports",
    "SecurityGroup": "security_groups", "FloatingIP": "floatingips", "Server": "servers",
    "KeyPair": "keypairs", "ServerGroup": "server_groups", "Volume": "volumes",
}  # fmt: skip
_RULE = (
    "direction",
    "ethertype",
    "protocol",
    "port_range_min",
    "remote_ip_prefix",
    "remote_group_id",
)
_FIELDS = {
    "name", "description", "admin_state_up", "port_security_enabled", "mtu", "tags", "gateway_ip",
    "enable_dhcp", "dns_nameservers", "allocation_pools", "host_routes", "gateway", "ports",
    "rules",
    "fixed_ips", "security_groups", "port_id", "public_key", "policy", "metadata", "flavor",
    "key_name", "size", "attachments", "allowed_address_pairs",
}  # fmt: skip
