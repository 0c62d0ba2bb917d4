"""Seeded chains of stacks, in which each stack's parameters are the outputs of those before it."""

from dataclasses import dataclass, field
from random import Random

from harness.heat import Json
from harness.plans.changes import attr, hot, join, param, ref, resource

CHILD = "child.yaml"
_RANDOM, _TEST = "OS::Heat::RandomString", "OS::Heat::TestResource"

# Every stack has a parameter and an output of each kind.
_KINDS = {
    "text": {"type": "string", "default": "text"},
    "secret": {"type": "string", "default": "unset-secret", "hidden": True},
    "items": {"type": "comma_delimited_list", "default": ["a", "b"]},
    "fields": {"type": "json", "default": {"name": "x", "size": 1}},
    "number": {"type": "number", "default": 2},
}

_OUTPUTS = {
    "text": [
        param("text"),
        param("own"),
        ref("key"),
        attr("key", "value"),
        ref("steady"),
        attr("value", "value"),
        attr("test", "output"),
        attr("child", "out"),
        join(param("own"), attr("steady", "value")),
        {"digest": ["sha256", ref("key")]},
        {"if": ["large", "large", ref("steady")]},
    ],
    "secret": [attr("key", "value"), attr("steady", "value"), attr("locked", "value")],
    "items": [
        attr("pool", "refs"),
        param("items"),
        [ref("steady"), param("own")],
        {"str_split": ["-", join(param("own"), ref("key"))]},
        {"yaql": {"expression": "$.data.orderBy($)", "data": attr("pool", "refs")}},
    ],
    "fields": [
        param("fields"),
        {"name": ref("key"), "size": param("count")},
        {"name": ref("steady"), "size": 1, "more": attr("pool", "refs_map")},
        {"map_merge": [param("fields"), {"name": param("own")}]},
    ],
    "number": [
        param("count"),
        param("number"),
        {"yaql": {"expression": "len($.data) mod 4", "data": attr("pool", "refs")}},
    ],
}
_TEXTS = [
    param("own"),
    param("text"),
    param("fields", "name"),
    {"list_join": [",", param("items")]},
]
_COUNTS = [param("count"), param("number"), param("fields", "size")]


@dataclass
class Link:
    """One stack. `sources` gives, for some parameters, an earlier link's index and its output."""

    template: Json
    parameters: Json
    sources: dict[str, tuple[int, str]] = field(default_factory=dict)


class OwnChain:
    """Three stacks of Heat's own types."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._outputs: list[Json] = []  # those that each link can have
        self.links = [self._link(index) for index in range(3)]
        self.files = {
            CHILD: hot(
                parameters={"salt": {"type": "string"}},
                resources={"key": resource(_RANDOM, salt=param("salt"))},
                outputs={"out": {"value": attr("key", "value")}},
            )
        }

    def _link(self, index: int) -> Link:
        pick = self._rng.choice
        resources = {
            "key": resource(_RANDOM, salt=pick(_TEXTS)),
            "steady": resource(_RANDOM),
            "locked": resource(_RANDOM, salt=param("secret")),
            "value": resource("OS::Heat::Value", value=pick([*_TEXTS, ref("key")])),
            "test": resource(_TEST, value=pick(_TEXTS), update_replace=pick([True, False])),
            "child": resource(CHILD, salt=pick(_TEXTS)),
            "pool": resource(
                "OS::Heat::ResourceGroup", count=pick(_COUNTS), resource_def=resource(_RANDOM)
            ),
            "extra": resource(_RANDOM) | {"condition": "large"},
        }
        # Nested stacks take most of Heat's time, so a stack has only one.
        left_out = pick(["child", "pool"])
        del resources[left_out]
        outputs = {
            kind: [choice for choice in choices if f"'{left_out}'" not in str(choice)]
            for kind, choices in _OUTPUTS.items()
        }
        self._outputs.append(outputs)
        template = hot(
            parameters=_KINDS | {"own": {"type": "string"}, "count": {"type": "number"}},
            conditions={"large": {"equals": [param("number"), 3]}},
            resources=resources,
            outputs={kind: {"value": pick(choices)} for kind, choices in outputs.items()},
        )
        kinds = self._rng.sample(sorted(_KINDS), self._rng.randint(2, 4)) if index else []
        sources = {kind: (pick([index - 1, index - 1, 0]), kind) for kind in kinds}
        return Link(template, {"own": "v0", "count": 2}, sources)

    def change(self) -> str:
        rng, index = self._rng, self._rng.choice([0, 0, 0, 1])
        link = self.links[index]
        what = rng.choice(["own", "own", "count", "output", "key", "key", "description"])
        if what == "own":
            link.parameters["own"] += rng.choice("a-")
        elif what == "count":
            link.parameters["count"] = rng.choice(sorted({0, 1, 2, 3} - {link.parameters["count"]}))
        elif what == "output":
            outputs, kind = link.template["outputs"], rng.choice(sorted(_OUTPUTS))
            others = [
                choice for choice in self._outputs[index][kind] if choice != outputs[kind]["value"]
            ]
            outputs[kind] = {"value": rng.choice(others)}
        elif what == "key":
            key = link.template["resources"]["key"]["properties"]
            key["length"] = key.get("length", 32) + 1
        else:
            link.template["description"] = link.template.get("description", "") + "."
        return f"{what} of stack {index}"


class RealChain:
    """A network, a server in it, and a stack whose resources are replaced if what they read is."""

    def __init__(self, rng: Random) -> None:
        self._rng, self.files = rng, {}
        subnets = {
            name: resource("OS::Neutron::Subnet", network=ref("net"), cidr=f"10.8.{n}.0/24")
            for n, name in enumerate(["first", "second"])
        }
        joints = {
            f"to_{name}": resource(
                "OS::Neutron::RouterInterface", router=ref("router"), subnet=ref(name)
            )
            for name in subnets
        }
        router = resource("OS::Neutron::Router", external_gateway_info={"network": "public"})
        net = resource("OS::Neutron::Net", name=join(param("OS::stack_name"), "0"))
        network = hot(
            resources={"net": net, "router": router, **subnets, **joints},
            outputs={"net": {"value": ref("net")}, "subnet": {"value": ref("first")}},
        )
        port = {"network": param("net"), "fixed_ips": [{"subnet": param("subnet")}]}
        machine = {"image": "cirros", "flavor": "m1.tiny", "networks": [{"port": ref("port")}]}
        read = {
            "id": ref("server"),
            "address": attr("port", "fixed_ips", 0, "ip_address"),
            "networks": attr("server", "networks"),
            "name": attr("server", "name"),
            "size": attr("disk", "size"),
            "attached": attr("disk", "attachments_list"),
            "groups": attr("port", "security_groups"),
        }
        server = hot(
            parameters={name: {"type": "string"} for name in ("net", "subnet")},
            resources={
                "port": resource("OS::Neutron::Port", **port),
                "server": resource("OS::Nova::Server", name="s", **machine),
                "disk": resource("OS::Cinder::Volume", size=1),
                "group": resource("OS::Neutron::SecurityGroup"),
            },
            outputs={name: {"value": {"it": value}} for name, value in read.items()},
        )
        taken = rng.sample(sorted(read), 4)
        salts = {
            name: {"str_replace": {"template": "@", "params": {"@": param(name)}}} for name in taken
        }
        reader = hot(
            parameters={name: {"type": "json"} for name in taken},
            resources={f"of_{name}": resource(_RANDOM, salt=salt) for name, salt in salts.items()},
        )
        self.links = [
            Link(network, {}),
            Link(server, {}, {"net": (0, "net"), "subnet": (0, "subnet")}),
            Link(reader, {}, {name: (1, name) for name in taken}),
        ]
        self._left = rng.sample(sorted(self._changes()), len(self._changes()))
        # Neutron refuses to take from a port the address that a floating IP leads to.
        first, second = sorted(map(self._left.index, ("floating IP", "subnet")))
        self._left[first], self._left[second] = "floating IP", "subnet"

    def _changes(self) -> Json:
        """Each is a link, a path in its template, and the new value there."""
        attachment = {"instance_uuid": ref("server"), "volume_id": ref("disk")}
        floating = {"floating_network": "public", "port_id": ref("port")}
        return {
            "subnet": (0, "outputs subnet value", ref("second")),
            "network's name": (
                0,
                "resources net properties name",
                join(param("OS::stack_name"), "1"),
            ),
            "server's name": (1, "resources server properties name", "t"),
            "metadata": (1, "resources server properties metadata", {"a": "b"}),
            "zone": (1, "resources server properties availability_zone", "az2"),
            "size": (1, "resources disk properties size", 2),
            "group": (1, "resources port properties security_groups", [ref("group")]),
            "rule": (1, "resources group properties rules", [{"protocol": "icmp"}]),
            "attachment": (
                1,
                "resources joint",
                resource("OS::Cinder::VolumeAttachment", **attachment),
            ),
            "floating IP": (1, "resources ip", resource("OS::Neutron::FloatingIP", **floating)),
        }

    def change(self) -> str:
        what = self._left.pop()
        index, path, value = self._changes()[what]
        *parents, key = path.split()
        within = self.links[index].template
        for parent in parents:
            within = within[parent]
        within[key] = value
        return what
