"""Generates stacks of servers, networks and volumes, and what operators do to them every day."""

import base64
from collections.abc import Callable, Iterator
from random import Random

from harness.cloud import Cloud
from harness.heat import Json
from harness.plans.changes import (
    ENVIRONMENT,
    EVERYDAY,
    TEMPLATE,
    Change,
    attr,
    hot,
    join,
    param,
    ref,
    resource,
)
from harness.plans.expressions import word

LAYOUTS = ("web", "database", "network", "pair")
PLACES = ("top", "nested", "group", "scaling_group")

_FLAVORS = ("m1.tiny", "m1.small", "m1.medium")
_IMAGES = ("debian-12", "debian-13")


class Site:
    """A server and what is around it, at the top of a stack or as a member of one."""

    def __init__(self, rng: Random, cloud: Cloud, place: str, family: str = EVERYDAY) -> None:
        self.rng, self.cloud, self.place, self.family = rng, cloud, place, family
        self.values: Json = {}
        self.count = 1
        self.outputs: Json = {}
        self.resources: Json = {"server": self.new_server()}
        self.edits: dict[str, Callable[[], object]] = {}

    def __getitem__(self, name: str) -> Json:
        return self.resources[name]["properties"]

    def add(self, name: str, kind: str, /, **properties: object) -> Json:
        self.resources[name] = resource(f"OS::{kind}", **properties)
        return self[name]

    def new_server(self, **properties: object) -> Json:
        usual = {"image": "debian-12", "flavor": "m1.small", "networks": [{"network": "private"}]}
        return resource("OS::Nova::Server", **usual | properties)

    def public_key(self) -> str:
        fields = (b"ssh-ed25519", self.rng.randbytes(32))
        encoded = b"".join(len(field).to_bytes(4, "big") + field for field in fields)
        return f"ssh-ed25519 {base64.b64encode(encoded).decode()}"

    def change(self, name: str, **more: object) -> Change:
        declared = {
            name: {"type": "number" if isinstance(value, int) else "string"}
            for name, value in self.values.items()
        }
        body = hot(parameters=declared, resources=self.resources, outputs=self.outputs)
        files, values = {TEMPLATE: body, ENVIRONMENT: {"parameters": {}}}, self.values
        if self.place != "top":
            member = resource("site.yaml", **{name: param(name) for name in declared})
            count = param("count")
            holder = {
                "nested": member,
                "group": resource("OS::Heat::ResourceGroup", count=count, resource_def=member),
                "scaling_group": resource(
                    "OS::Heat::AutoScalingGroup",
                    resource=member,
                    min_size=1,
                    max_size=3,
                    desired_capacity=count,
                ),
            }[self.place]
            top = hot(
                parameters=declared | {"count": {"type": "number"}}, resources={"site": holder}
            )
            files, values = (
                files | {TEMPLATE: top, "site.yaml": body},
                values | {"count": self.count},
            )
        return Change(name, self.family, files, values, **more)


class Everyday(Site):
    def __init__(self, rng: Random, cloud: Cloud, place: str, layout: str) -> None:
        super().__init__(rng, cloud, place)
        self._server()
        getattr(self, f"_{layout}")()

    def changes(self, count: int) -> Iterator[Change]:
        yield self.change("create")
        names = self.rng.sample(list(self.edits), count)
        if self.place.endswith("group"):
            names[-3], names[-1] = "count up", "count down"
            self.edits["count up"] = lambda: setattr(self, "count", 2)
            self.edits["count down"] = lambda: setattr(self, "count", 1)
        for name in names:
            self.edits[name]()
            yield self.change(name)

    def offer(self, name: str, holder: Json, key: str, first: object, *others: object) -> None:
        """Give a property a value, or none, and add an edit that changes it.

        Half of the plain values are made parameters.
        """
        if isinstance(first, str | int) and self.rng.random() < 0.5:
            parameter = f"{key}{len(self.values)}"
            holder[key] = param(parameter)
            holder, key = self.values, parameter
        if first is not None:
            holder[key] = first
        self.edits[name] = lambda: holder.update({key: self.rng.choice(others)})

    def offer_resources(self, name: str, **resources: Json) -> None:
        """Add an edit that adds some resources, or one that removes them."""
        if self.rng.random() < 0.5:
            self.edits[f"add {name}"] = lambda: self.resources.update(resources)
        else:
            self.resources |= resources
            self.edits[f"remove {name}"] = lambda: [self.resources.pop(key) for key in resources]

    def offer_named(self, name: str, holder: Json, key: str, kind: str, *names: str) -> None:
        """Offer another object, or now and then the same object by its id."""
        if len(names) == 1 or self.rng.random() < 0.3:
            spellings = self.rng.sample([names[0], self.cloud.id_of(kind, names[0])], 2)
            self.offer(f"{key}: name for id", holder, key, *spellings)
        else:
            self.offer(name, holder, key, *names)

    def _server(self) -> None:
        server = self["server"]
        self.offer_named("resize", server, "flavor", "flavors", *_FLAVORS)
        self.offer_named("new image", server, "image", "images", *_IMAGES)
        self.offer("rename server", server, "name", "app", "app-new")
        self.offer("server metadata", server, "metadata", {"role": "a"}, {"role": "b", "k": "v"})
        output = {"value": attr("server", "first_address")}
        self.edits["add output"] = lambda: self.outputs.update(address=output)

    def _web(self) -> None:
        def rule(port: int) -> Json:
            return {"protocol": "tcp", "port_range_min": port, "port_range_max": port}

        group = self.add("sg", "Neutron::SecurityGroup")
        self.offer("describe security group", group, "description", "web", "the web tier")
        if self.rng.random() < 0.5:
            rules = [[rule(22), rule(80)], [rule(22), rule(80), rule(443)], [rule(22)]]
            self.offer("inline rules", group, "rules", *rules)
        else:
            ssh = self.add(
                "ssh", "Neutron::SecurityGroupRule", security_group=ref("sg"), **rule(22)
            )
            self.offer("narrow rule", ssh, "remote_ip_prefix", "10.0.0.0/8", "10.1.0.0/16")
            https = resource(self.resources["ssh"]["type"], security_group=ref("sg"), **rule(443))
            self.offer_resources("rule", https=https)

        port = self.add("port", "Neutron::Port")
        self.offer_named("", port, "network", "networks", "private")
        self.offer("port's groups", port, "security_groups", [ref("sg")], [ref("sg"), "db"])
        self.offer("rename port", port, "name", None, "front")
        self.offer(
            "address pairs", port, "allowed_address_pairs", None, [{"ip_address": "10.9.9.9"}]
        )
        address = resource(
            "OS::Neutron::FloatingIP", floating_network="public", port_id=ref("port")
        )
        self.offer_resources("floating IP", address=address)

        server, own = self["server"], {"port": ref("port")}
        networks = self.rng.sample([[own], [own, {"network": "backend"}]], 2)
        self.offer("second network", server, "networks", *networks)
        self.offer("user data", server, "user_data", "#!/bin/sh\n", "#!/bin/sh\nreboot\n")
        self.offer("server tags", server, "tags", None, ["web"])

    def _database(self) -> None:
        def attachment(volume: str) -> Json:
            kind = "OS::Cinder::VolumeAttachment"
            return resource(kind, instance_uuid=ref("server"), volume_id=ref(volume))

        volume = self.add("data", "Cinder::Volume")
        self.offer("grow volume", volume, "size", 1, 2, 5)
        self.offer("rename volume", volume, "name", "data", "data-new")
        self.offer("volume metadata", volume, "metadata", None, {"backup": "daily"})
        self.resources["attached"] = attachment("data")
        logs = resource("OS::Cinder::Volume", size=1)
        self.offer_resources("volume", logs=logs, logs_attached=attachment("logs"))

        server = self["server"]
        key = self.add("key", "Nova::KeyPair", public_key=self.public_key())
        key["name"], server["key_name"] = join(param("OS::stack_name"), "1"), ref("key")
        rotated = {"name": join(param("OS::stack_name"), "2"), "public_key": self.public_key()}
        self.edits["rotate key"] = lambda: key.update(rotated)
        self.offer("server's groups", server, "security_groups", ["db"], ["db", "web"])
        server["user_data_update_policy"] = "IGNORE"
        self.offer("ignored user data", server, "user_data", "one", "two")

    def _network(self) -> None:
        net = self.add("net", "Neutron::Net")
        self.offer("rename network", net, "name", word(self.rng), word(self.rng))
        self.offer("network tags", net, "tags", None, ["production"])
        subnet = self.add("subnet", "Neutron::Subnet", network=ref("net"), cidr="10.50.0.0/24")
        self.offer("name servers", subnet, "dns_nameservers", ["10.50.0.2"], ["10.50.0.3"])
        pools = [[{"start": "10.50.0.10", "end": f"10.50.0.{end}"}] for end in (99, 199)]
        self.offer("grow address pool", subnet, "allocation_pools", *pools)
        routes = [{"destination": "10.60.0.0/24", "nexthop": "10.50.0.5"}]
        self.offer("host routes", subnet, "host_routes", None, routes)
        second = resource("OS::Neutron::Subnet", network=ref("net"), cidr="10.51.0.0/24")
        self.offer_resources("subnet", second=second)

        router = self.add("router", "Neutron::Router", external_gateway_info={})
        self.offer("rename router", router, "name", "edge", "edge-new")
        self.offer_named("", router["external_gateway_info"], "network", "networks", "public")
        self.add("uplink", "Neutron::RouterInterface", router=ref("router"), subnet=ref("subnet"))
        self["server"]["networks"] = [{"network": ref("net"), "subnet": ref("subnet")}]

    def _pair(self) -> None:
        """A second server is told where the first one is."""
        server = self["server"]
        if self.rng.random() < 0.5:
            port = self.add("port", "Neutron::Port", network="private")
            self.offer("port's groups", port, "security_groups", ["web"], ["web", "db"])
            server["networks"] = [{"port": ref("port")}]
            address = attr("port", "fixed_ips", 0, "ip_address")
        else:
            first = attr("server", "networks", "private", 0)
            address = self.rng.choice([first, attr("server", "first_address")])
        self.offer("another key", server, "key_name", "ops", "ops2")
        self.offer("another zone", server, "availability_zone", "nova", "az2")

        script = {"str_replace": {"template": "join $peer", "params": {"$peer": address}}}
        config = self.add("config", "Heat::CloudConfig", cloud_config={"runcmd": [script]})
        self.offer("cloud config", config["cloud_config"], "timezone", "UTC", "CET")
        self.resources["peer"] = self.new_server(user_data_format="RAW", user_data=ref("config"))
        self.offer("resize peer", self["peer"], "flavor", *_FLAVORS)
        self.offer_resources("server", spare=self.new_server(metadata={"peer": ref("server")}))
