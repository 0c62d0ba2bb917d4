"""Changes to real types whose effect is easy to get wrong.

Each function edits a site that has one server. It yields the first state, and then each change.
"""

from collections.abc import Callable, Iterator

from harness.cloud import Cloud
from harness.plans.changes import ENVIRONMENT, Change, attr, join, param, ref, resource
from harness.plans.observing import Snapshot
from harness.plans.real_types import Site

Series = Iterator[Change]
SERIES: dict[str, Callable[[Site], Series]] = {}


def series(function: Callable[[Site], Series]) -> Callable[[Site], Series]:
    SERIES[function.__name__] = function
    return function


def _rule(port: object) -> dict[str, object]:
    return {"protocol": "tcp", "port_range_min": port, "port_range_max": port}


@series
def update_policies(site: Site) -> Series:
    server = site["server"]
    server |= {"flavor_update_policy": "REPLACE", "image_update_policy": "REPLACE"}
    server |= {"user_data_update_policy": "IGNORE", "user_data": "one"}
    yield site.change("create")
    server["flavor"] = "m1.medium"
    yield site.change("a flavor, under REPLACE")
    for key, value in site.rng.sample(
        [("flavor", "m1.large"), ("image", "debian-13"), ("user_data", "two")], 3
    ):
        del server[f"{key}_update_policy"]
        server[key] = value
        yield site.change(f"{key}, with its policy left out")


@series
def rebuilds(site: Site) -> Series:
    site.add("by_id", "Heat::RandomString", salt=ref("server"))
    site.add("by_name", "Heat::RandomString", salt=attr("server", "name"))
    site.add("by_address", "Heat::RandomString", salt=attr("server", "first_address"))
    yield site.change("create")
    site["server"]["image"] = "debian-13"
    yield site.change("rebuild a server that is read")
    site["server"]["name"] = "renamed"
    yield site.change("rename a server that is read")
    site["server"]["networks"] = [{"network": "backend"}]
    yield site.change("move a server that is read")
    site["server"].update(image="debian-12", flavor="m1.large")
    yield site.change("rebuild and resize")


@series
def spellings(site: Site) -> Series:
    site.add("net", "Neutron::Net")
    subnet = site.add("subnet", "Neutron::Subnet", network_id=ref("net"), cidr="10.52.0.0/24")
    site.add("sg", "Neutron::SecurityGroup")
    rule = site.add("rule", "Neutron::SecurityGroupRule", security_group=ref("sg"), **_rule(80))
    yield site.change("create")
    subnet["network"] = subnet.pop("network_id")
    yield site.change("a property's new name")
    rule |= _rule("80")
    yield site.change("a number as text")
    rule["direction"], subnet["ip_version"] = "ingress", 4
    yield site.change("defaults spelt out")
    site["server"]["networks"] = [{"network": site.cloud.id_of("networks", "private")}]
    yield site.change("a server's network by id")


@series
def mixed_rules(site: Site) -> Series:
    def add_by_hand(before: Snapshot, cloud: Cloud) -> str:
        for found in before.resources.values():
            if found.type == "OS::Neutron::SecurityGroup":
                fields = {"security_group_id": found.id, "direction": "ingress", **_rule(8080)}
                cloud.create("security_group_rules", **fields)
        return "added a rule"

    del site.resources["server"]
    group = site.add("sg", "Neutron::SecurityGroup", rules=[_rule(22)])
    yield site.change("create")
    group["description"] = "described"
    yield site.change("describe a group with a foreign rule", meddle=add_by_hand, drifts=["rules"])
    group["rules"] = [_rule(22), _rule(25)]
    yield site.change("inline rules over a foreign rule")
    site.add("rule", "Neutron::SecurityGroupRule", security_group=ref("sg"), **_rule(80))
    yield site.change("a separate rule beside inline ones")
    group["rules"] = [_rule(22)]
    yield site.change("inline rules over a separate rule")


@series
def boot_volumes(site: Site) -> Series:
    def device(doomed: bool) -> list[dict[str, object]]:
        return [{"image": "debian-12", "volume_size": 1, "delete_on_termination": doomed}]

    server = site["server"]
    del server["image"]
    server["block_device_mapping_v2"] = device(True)
    yield site.change("create")
    server["flavor"] = "m1.medium"
    yield site.change("resize a server on a volume")
    server["block_device_mapping_v2"] = device(False)
    yield site.change("replace a server whose volume goes with it")
    server["key_name"] = "ops"
    yield site.change("replace a server whose volume stays")


@series
def volume_goes_with_server(site: Site) -> Series:
    site.add("root", "Cinder::Volume", size=1, image="debian-12")
    del site["server"]["image"]
    device = {"volume_id": ref("root"), "boot_index": 0, "delete_on_termination": True}
    site["server"]["block_device_mapping_v2"] = [device]
    yield site.change("create")
    del site.resources["server"]
    yield site.change("remove a server, and not its volume")


@series
def volumes(site: Site) -> Series:
    volume = site.add("data", "Cinder::Volume", size=2)
    kind = "Cinder::VolumeAttachment"
    attached = site.add("attached", kind, instance_uuid=ref("server"), volume_id=ref("data"))
    site.resources["other"] = site.new_server()
    yield site.change("create")
    attached["instance_uuid"] = ref("other")
    yield site.change("move a volume")
    volume["read_only"] = True
    yield site.change("make an attached volume read-only")
    volume["size"] = 1
    yield site.change("shrink a volume", doomed=True)
    volume["size"] = 2
    yield site.change("take back the shrinking")


@series
def ports(site: Site) -> Series:
    port = site.add("port", "Neutron::Port", network="private")
    site["server"]["networks"] = [{"port": ref("port")}]
    yield site.change("create")
    port["network"] = "backend"
    yield site.change("move a server's port")
    port["replacement_policy"] = "REPLACE_ALWAYS"
    yield site.change("always replace a port")
    site["server"]["name"] = "renamed"
    yield site.change("rename beside a port that is always replaced")
    del port["replacement_policy"]
    yield site.change("stop replacing a port")


@series
def keys(site: Site) -> Series:
    name = join(param("OS::stack_name"), "key")
    key = site.add("key", "Nova::KeyPair", name=name, public_key=site.public_key())
    site["server"]["key_name"] = ref("key")
    yield site.change("create")
    key["public_key"] = site.public_key()
    yield site.change("a new key of the same name")


@series
def retained(site: Site) -> Series:
    def outside() -> dict[str, object]:
        made = site.cloud.create("volumes", size=1)
        return {"type": "OS::Cinder::Volume", "external_id": made["id"]}

    del site.resources["server"]
    for name in ("kept", "stays"):
        site.add(name, "Cinder::Volume", size=1)
    site.resources["outside"] = outside()
    yield site.change("create")
    site.resources["kept"]["deletion_policy"] = "Retain"
    yield site.change("retain a volume")
    del site.resources["kept"]
    yield site.change("drop a retained volume")
    del site.resources["outside"]
    yield site.change("drop an external volume")
    site.resources["outside"] = outside()
    yield site.change("add an external volume")
    site.resources["outside"] = outside()
    yield site.change("another external id", doomed=True)


@series
def restricted(site: Site) -> Series:
    def restrict(change: Change) -> Change:
        rules = {"server": {"restricted_actions": "replace"}}
        # The rule follows the server's path.
        for _ in range({"top": 0, "nested": 1}.get(site.place, 2)):
            rules = {"*": rules}
        change.files[ENVIRONMENT]["resource_registry"] = {"resources": rules}
        return change

    yield restrict(site.change("create"))
    site["server"]["flavor"] = "m1.medium"
    yield restrict(site.change("resize, where replacing is restricted"))
    site["server"]["key_name"] = "ops"
    yield restrict(site.change("replace, where that is restricted", doomed=True))
    yield site.change("lift the restriction")


@series
def group_removals(site: Site) -> Series:
    del site.resources["server"]
    member = resource("OS::Cinder::Volume", size=1)
    pool = site.add("pool", "Heat::ResourceGroup", count=2, resource_def=member)
    yield site.change("create")
    pool["removal_policies"] = [{"resource_list": ["0"]}]
    yield site.change("remove a member by name")
    pool["removal_policies"] = []
    yield site.change("empty the removals, which Heat remembers")
    pool["removal_policies_mode"] = "update"
    yield site.change("have Heat forget the removals")


@series
def rolling_updates(site: Site) -> Series:
    del site.resources["server"]
    member = resource("OS::Cinder::Volume", size=1)
    pool = site.add("pool", "Heat::AutoScalingGroup", min_size=1, max_size=2, resource=member)
    pool["rolling_updates"] = {"min_in_service": 0}
    yield site.change("create")
    member["properties"]["name"] = "one"
    yield site.change("a rolling rename")
    pool["rolling_updates"] = {"min_in_service": 1}
    member["properties"]["name"] = "two"
    yield site.change("a rolling rename that keeps a member in service")
