"""Changes made by hand, each with what must be found, and what its repair needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from harness.drift.estate import AT_REST, PUBLIC_KEY, Estate, tcp
from harness.heat import Json

MISSING = "missing"
Act = Callable[[Estate], object]


@dataclass
class Change:
    act: Act
    found: dict[str, str]  # each path's property, or MISSING
    needs: str | None = ""  # what repair_allow must hold, or None if nothing can repair it
    beside: str = ""  # the other resources that the stack needs for it

    @property
    def resources(self) -> list[str]:
        return sorted({path.partition("/")[0] for path in self.found} | set(self.beside.split()))

    @property
    def allowances(self) -> list[str]:
        return (self.needs or "").split()


COLLECTIONS = {
    "net": "networks", "subnet": "subnets", "router": "routers", "port": "ports", "data": "volumes",
    "firewall": "security_groups", "closed": "security_groups", "plain": "security_groups",
    "rule": "security_group_rules", "address": "floatingips", "spare": "floatingips",
    "web": "servers", "app": "servers", "job": "servers", "pool/1": "servers",
    "key": "keypairs", "apart": "server_groups",
}  # fmt: skip


def sets(name: str, needs: str | None = "", /, found: str = "", **fields: Any) -> Change:
    def act(e: Estate) -> None:
        e.cloud.update(COLLECTIONS[name], e.id[name], **fields)

    return Change(act, {name: found or next(iter(fields))}, needs)


def sends(name: str, method: str, below: str, body: Json | None = None) -> Act:
    return lambda e: e.cloud.send(method, COLLECTIONS[name], f"{e.id[name]}/{below}", body)


def deletes(*names: str) -> Act:
    def act(e: Estate) -> None:
        for name in names:
            e.cloud.delete(COLLECTIONS[name], e.id[name])
            e.cloud.wait_for(COLLECTIONS[name], e.id[name])

    return act


def gone(*names: str, needs: str = "recreate", beside: str = "") -> Change:
    return Change(deletes(*names), dict.fromkeys(names, MISSING), needs, beside)


def in_turn(*acts: Act) -> Act:
    return lambda e: [act(e) for act in acts]


def acts_on(name: str, status: str = "ACTIVE", **action: Any) -> Act:
    def act(e: Estate) -> None:
        sends(name, "POST", "action", action)(e)
        e.cloud.wait_for("servers", e.id[name], status=status, **AT_REST)

    return act


def rebuilds(name: str, image: str, **more: Any) -> Act:
    return lambda e: acts_on(name, rebuild={"imageRef": e.cloud.id_of("images", image), **more})(e)


def opens(group: str, port: int) -> Act:
    def act(e: Estate) -> None:
        rule = {"security_group_id": e.id[group], "direction": "ingress", **tcp(port)}
        e.cloud.create("security_group_rules", **rule)

    return act


def closes(group: str, protocol: str) -> Act:
    def act(e: Estate) -> None:
        rules = (e.cloud.get("security_groups", e.id[group]) or {})["security_group_rules"]
        [rule] = [rule for rule in rules if rule["protocol"] == protocol]
        e.cloud.delete("security_group_rules", rule["id"])

    return act


def unplugs(name: str) -> Act:
    def act(e: Estate) -> None:
        [port] = e.cloud.ports_of(e.id[name])
        sends(name, "DELETE", f"os-interface/{port['id']}")(e)
        e.cloud.wait_for("ports", port["id"], device_id="")

    return act


def deletes_port_of(name: str) -> Act:
    """Neutron lets no member delete a port that a server is using."""

    def act(e: Estate) -> None:
        [port] = e.cloud.ports_of(e.id[name])
        unplugs(name)(e)
        e.cloud.delete("ports", port["id"])

    return act


def plugs_backend(e: Estate) -> None:
    body = {"interfaceAttachment": {"net_id": e.cloud.id_of("networks", "backend")}}
    sends("job", "POST", "os-interface", body)(e)


def sets_groups(name: str, *groups: str) -> Act:
    """`web` is one of the lab's groups. The others are the stack's."""

    def act(e: Estate) -> None:
        ids = [e.cloud.id_of("security_groups", g) if g == "web" else e.id[g] for g in groups]
        port = e.id[name] if name == "port" else e.cloud.ports_of(e.id[name])[0]["id"]
        e.cloud.update("ports", port, security_groups=ids)

    return act


def unsecures_app(e: Estate) -> None:
    [port] = e.cloud.ports_of(e.id["app"])
    e.cloud.update("ports", port["id"], security_groups=[], port_security_enabled=False)


def detaches_volume(e: Estate) -> None:
    sends("job", "DELETE", f"os-volume_attachments/{e.id['data']}")(e)
    e.cloud.wait_for("volumes", e.id["data"], status="available")


def extends_volume(e: Estate) -> None:
    sends("data", "POST", "action", {"os-extend": {"new_size": 2}})(e)
    e.cloud.wait_for("volumes", e.id["data"], size=2, status="available")


def removes_interface(e: Estate) -> None:
    sends("router", "PUT", "remove_router_interface", {"subnet_id": e.id["subnet"]})(e)


def moves_address(e: Estate) -> None:
    [port] = e.cloud.ports_of(e.id["job"])
    e.cloud.update("floatingips", e.id["address"], port_id=port["id"])


def swaps_key(e: Estate) -> None:
    deletes("key")(e)
    key = {"name": e.id["key"], "public_key": PUBLIC_KEY.replace("HR4f", "HR4g")}
    e.cloud.send("POST", "keypairs", "", {"keypair": key})


def readdresses_port(e: Estate) -> None:
    e.cloud.update("ports", e.id["port"], fixed_ips=[{"ip_address": "10.7.0.21"}])


RESIZE = acts_on("web", "VERIFY_RESIZE", resize={"flavorRef": "3"})
ROUTE = {"destination": "10.99.0.0/16", "nexthop": "10.7.0.9"}
PAIR = {"ip_address": "10.7.0.50"}

CHANGES = {
    "network renamed": sets("net", name="x"),
    "network down": sets("net", admin_state_up=False),
    "network unsecured": sets("net", port_security_enabled=False),
    "network described": sets("net", found="value_specs", description="x"),
    "network mtu": sets("net", "attach", found="value_specs", mtu=1300),
    "network untagged": Change(sends("net", "DELETE", "tags/a"), {"net": "tags"}),
    "network tagged": Change(sends("net", "PUT", "tags/x"), {"net": "tags"}, "remove"),
    "network deleted": Change(deletes("net"), {"net": MISSING, "subnet": MISSING}, "recreate"),
    "subnet renamed": sets("subnet", name="x"),
    "subnet without dhcp": sets("subnet", enable_dhcp=False),
    "subnet dns": sets("subnet", dns_nameservers=["10.0.0.54"]),
    "subnet dns added": sets("subnet", "remove", dns_nameservers=["10.0.0.53", "10.0.0.54"]),
    "subnet pool": sets("subnet", allocation_pools=[{"start": "10.7.0.90", "end": "10.7.0.210"}]),
    "subnet gateway": sets("subnet", "attach", gateway_ip="10.7.0.2"),
    "subnet route removed": sets("subnet", host_routes=[]),
    "subnet route redirected": sets("subnet", host_routes=[ROUTE | {"nexthop": "10.7.0.8"}]),
    "subnet route added": sets(
        "subnet", "remove", host_routes=[ROUTE, ROUTE | {"destination": "10.98.0.0/16"}]
    ),
    "subnet deleted": gone("subnet"),
    "router renamed": sets("router", name="x"),
    "router down": sets("router", admin_state_up=False),
    "router gateway cleared": sets("router", "attach", external_gateway_info={}),
    "router interface removed": Change(removes_interface, {"link": MISSING}, "attach"),
    "router deleted": Change(
        in_turn(removes_interface, deletes("router")),
        {"router": MISSING, "link": MISSING},
        "recreate",
    ),
    "group renamed": sets("firewall", name="x"),
    "group described": sets("firewall", description="x"),
    "port 23 opened": Change(opens("firewall", 23), {"firewall": "rules"}, "remove"),
    "own rule deleted": Change(closes("firewall", "tcp"), {"firewall": "rules"}),
    "own remote rule deleted": Change(closes("firewall", "icmp"), {"firewall": "rules"}),
    "egress opened": Change(
        lambda e: e.cloud.create(
            "security_group_rules", security_group_id=e.id["closed"], direction="egress"
        ),
        {"closed": "rules"},
        "remove",
    ),
    "separate rule deleted": gone("rule", needs=""),
    "separate rule made anew": Change(
        in_turn(deletes("rule"), opens("plain", 80)), {"rule": MISSING}, "remove"
    ),
    "group deleted": Change(deletes("plain"), {"plain": MISSING, "rule": MISSING}, "recreate"),
    "port renamed": sets("port", name="x"),
    "port down": sets("port", admin_state_up=False),
    "port without its group": Change(sets_groups("port"), {"port": "security_groups"}),
    "port in another group": Change(
        sets_groups("port", "firewall", "web"), {"port": "security_groups"}, "remove"
    ),
    "port unsecured": sets(
        "port",
        found="allowed_address_pairs port_security_enabled security_groups",
        port_security_enabled=False,
        security_groups=[],
        allowed_address_pairs=[],
    ),
    "port pair removed": sets("port", allowed_address_pairs=[]),
    "port pair added": sets(
        "port", "remove", allowed_address_pairs=[PAIR, {"ip_address": "0.0.0.0/0"}]
    ),
    "port readdressed": Change(readdresses_port, {"port": "fixed_ips"}, "attach"),
    "port deleted": Change(
        deletes_port_of("web"), {"port": MISSING, "web": "networks"}, "recreate"
    ),
    "address disassociated": sets("address", "attach", port_id=None),
    "address moved": Change(moves_address, {"address": "port_id"}, "attach", "job"),
    "address released": gone("address"),
    "association undone": Change(sets("spare", port_id=None).act, {"pointer": "port_id"}, "attach"),
    "associated address released": Change(
        deletes("spare"), {"spare": MISSING, "pointer": MISSING}, "recreate"
    ),
    "server renamed": sets("web", name="x"),
    "member renamed": sets("pool/1", name="x"),
    "server metadata changed": Change(
        sends("web", "POST", "metadata", {"metadata": {"role": "x"}}), {"web": "metadata"}
    ),
    "server attribute overwritten": Change(
        sends("web", "DELETE", "metadata/ip"), {"web": "metadata"}
    ),
    "server metadata added": Change(
        sends("web", "POST", "metadata", {"metadata": {"a b:c": "x"}}),
        {"web": "metadata"},
        "remove",
    ),
    "server untagged": Change(sends("web", "DELETE", "tags/a"), {"web": "tags"}),
    "server resized": Change(
        in_turn(RESIZE, acts_on("web", confirmResize=None)), {"web": "flavor"}, "resize"
    ),
    "server half resized": Change(RESIZE, {"web": "flavor"}, "resize"),
    "server rebuilt": Change(rebuilds("web", "debian-13"), {"web": "image"}, None),
    "server rekeyed": Change(
        rebuilds("web", "debian-12", key_name="ops2"), {"web": "key_name"}, None
    ),
    "server without its group": Change(sets_groups("app"), {"app": "security_groups"}),
    "server unsecured": Change(unsecures_app, {"app": "security_groups"}),
    "server in another group": Change(
        sets_groups("app", "plain", "web"), {"app": "security_groups"}, "remove"
    ),
    "declared port detached": Change(unplugs("web"), {"web": "networks"}, "attach"),
    "heats port detached": Change(unplugs("app"), {"app": "networks"}, "attach"),
    "heats port deleted": Change(deletes_port_of("pool/1"), {"pool/1": "networks"}, "attach"),
    "fixed port deleted": Change(deletes_port_of("app"), {"app": "networks"}, None),
    "novas port detached": Change(unplugs("job"), {"job": "networks"}, "attach"),
    "network attached": Change(plugs_backend, {"job": "networks"}, "attach remove"),
    "server deleted": gone("web"),
    "member deleted": gone("pool/1"),
    "server with a volume deleted": Change(
        deletes("job"), {"job": MISSING, "disk": MISSING}, "recreate"
    ),
    "key deleted": gone("key"),
    "key swapped": Change(swaps_key, {"key": "public_key"}, None),
    "server group deleted": gone("apart"),
    "volume renamed": sets("data", name="x"),
    "volume described": sets("data", description="x"),
    "volume metadata changed": Change(
        sends("data", "POST", "metadata", {"metadata": {"tier": "x"}}), {"data": "metadata"}
    ),
    "volume made read-only": Change(
        sends("data", "POST", "action", {"os-update_readonly_flag": {"readonly": True}}),
        {"data": "read_only"},
    ),
    "volume extended": Change(extends_volume, {"data": "size"}, None),
    "volume detached": Change(detaches_volume, {"disk": MISSING}, "attach"),
    "volume deleted": Change(
        in_turn(detaches_volume, deletes("data")), {"data": MISSING, "disk": MISSING}, "recreate"
    ),
}
