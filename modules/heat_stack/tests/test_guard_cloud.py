"""The plan and the guard on real servers, ports, volumes and security groups."""

import pytest

from harness import keystone
from harness.drift.results import assert_healthy, drift_of, drifted
from harness.guarded import BOTH, applies, keeps, loses, of, resource, steps
from harness.plans.observing import Snapshot
from harness.stack import Stack

pytestmark = [pytest.mark.needs("nova"), pytest.mark.trial("guard", share=3)]

ANY_HARM = [*BOTH, "disrupt"]
PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"
PORT = resource("Neutron::Port", network="private")
ON_PORT = [{"port": {"get_resource": "port"}}]


class HealthyStack(Stack):
    """Each stack that a case starts from is also a healthy one, which must show no drift."""

    def changes(self, **args):
        is_new = not self.heat.show(self.name)
        result = super().changes(**args)
        if is_new:
            assert_healthy(self)
        return result


@pytest.fixture
def stack(cli, heat):
    return HealthyStack(cli, heat)


def server(**properties):
    usual = {"image": "debian-12", "flavor": "m1.small", "networks": [{"network": "private"}]}
    return resource("Nova::Server", **usual | properties)


def tcp(port):
    return {"protocol": "tcp", "port_range_min": port, "port_range_max": port}


def firewall(inline=22, separate=80):
    rule = {"security_group": {"get_resource": "group"}, **tcp(separate)}
    return {
        "group": resource("Neutron::SecurityGroup", rules=[tcp(inline)]),
        "rule": resource("Neutron::SecurityGroupRule", **rule),
    }


def test_another_spelling_loses_nothing(stack, cloud):
    def top(image, flavor, network, key, port):
        subnet = {key: {"get_resource": "net"}, "cidr": "10.9.0.0/24"}
        return of(
            server=server(image=image, flavor=flavor),
            port=resource("Neutron::Port", network=network),
            net=resource("Neutron::Net"),
            subnet=resource("Neutron::Subnet", **subnet),
            **firewall(separate=port),
        )

    stack.changes(template=top("debian-12", "m1.small", "private", "network_id", 80))
    image, network = cloud.id_of("images", "debian-12"), cloud.id_of("networks", "private")
    keeps(stack, ANY_HARM, template=top(image, "2", network, "network", "80"))


def test_an_attribute_that_cannot_change_replaces_nothing(stack):
    def top(port_name, comment):
        address = {"get_attr": ["port", "fixed_ips", 0, "ip_address"]}
        reading = {"user_data": address, "key_name": {"get_resource": "key"}}
        return of(
            key=resource("Nova::KeyPair", name=stack.name, public_key=f"{PUBLIC_KEY} {comment}"),
            port=resource("Neutron::Port", network="private", name=port_name),
            server=server(networks=ON_PORT, user_data_format="RAW", **reading),
        )

    stack.changes(template=top("a", "a"))
    keeps(stack, ANY_HARM, template=top("b", "a"))
    assert list(steps(loses(stack, {"key": "replace"}, template=top("b", "b")))) == ["key"]


def test_a_policy_that_is_left_out_takes_its_default(stack):
    def top(**properties):
        return of(port=PORT, server=server(networks=ON_PORT, **properties))

    ignored = {"user_data": "a", "user_data_update_policy": "IGNORE"}
    stack.changes(template=top(flavor_update_policy="REPLACE", **ignored))

    larger = top(flavor="m1.medium", **ignored)
    stack.refuses("disrupt server", template=larger, prevent=["disrupt"])
    _, done = applies(stack, template=larger, prevent=BOTH)
    assert (done.actions, done.downtime) == ({"server": "update"}, {"server": ["resize"]})

    loses(stack, {"server": "replace"}, template=top(flavor="m1.medium", user_data="b"))


def test_a_rebuilt_server_keeps_its_id_and_its_volume(stack):
    def top(image):
        ends = {"instance_uuid": {"get_resource": "server"}, "volume_id": {"get_resource": "data"}}
        return of(
            server=server(image=image),
            data=resource("Cinder::Volume", size=1),
            attachment=resource("Cinder::VolumeAttachment", **ends),
        )

    stack.changes(template=top("debian-12"))
    assert list(steps(loses(stack, {"server": "replace"}, template=top("debian-13")))) == ["server"]


def test_a_volume_goes_with_its_server(stack):
    root = resource("Cinder::Volume", size=20, image="debian-12")
    device = {"volume_id": {"get_resource": "root"}, "boot_index": 0, "delete_on_termination": True}
    booted = server(block_device_mapping_v2=[device])
    del booted["properties"]["image"]
    stack.changes(template=of(root=root, db=booted))
    lost = {"db": "delete", "root": "delete"}
    loses(stack, lost, [{"type": "OS::Cinder::Volume"}], template=of(root=root))


def test_a_groups_own_rules_delete_a_separate_one(stack):
    stack.changes(template=of(**firewall()))
    loses(stack, {"rule": "delete"}, template=of(**firewall(inline=2222)))


def test_what_stays_in_the_cloud_is_not_deleted(stack, cloud, heat):
    outside = [cloud.create("networks", name=stack.name)["id"] for _ in range(2)]
    kept = resource("Cinder::Volume", size=1) | {"deletion_policy": "Retain"}

    def top(network):
        return of(data=kept, net={"type": "OS::Neutron::Net", "external_id": network})

    stack.changes(template=top(outside[0]))
    volume = Snapshot(stack).resources["data"].id
    stack.refuses("cannot change an external_id", template=top(outside[1]))

    _, done = applies(stack, template=of(), prevent=BOTH)

    assert done.actions == {"data": "retain", "net": "retain"}
    cloud.delete("volumes", volume)


def test_going_back_after_an_update_that_failed(stack, heat):
    def top(size):
        return of(data=resource("Cinder::Volume", size=size), **firewall())

    stack.changes(template=top(10))
    stack.refuses("cannot shrink a volume", template=top(5))
    assert heat.update(stack.name, template=top(5))["stack_status"] == "UPDATE_FAILED"
    keeps(stack, template=top(10))


def test_a_stopped_server_is_replaced_after_a_check(stack, sandbox, heat):
    top = of(server=server())
    stack.changes(template=top)
    openstack = ("openstack", "--os-cloud=lab")
    stopped = sandbox.run(*openstack, "server", "stop", Snapshot(stack).resources["server"].id)
    assert stopped.returncode == 0, stopped.stderr
    sandbox.run(*openstack, "stack", "check", "--wait", stack.name)
    assert heat.wait(stack.name)["stack_status"] == "CHECK_FAILED"
    [warning] = stack.refuses("replace server", template=top, prevent=BOTH).raw["warnings"]

    assert "action: mark_healthy and resources: [server]" in warning
    way_out = {"name": stack.name, "action": "mark_healthy", "resources": ["server"]}
    assert stack.front.run("heat_stack_action", way_out).outcome == "changed"
    keeps(stack, template=top)

    sandbox.run(*openstack, "stack", "check", "--wait", stack.name)
    loses(stack, {"server": "replace"}, template=top)


def test_converge_unplugs_a_port(stack):
    top = of(port=PORT, server=server(networks=ON_PORT))
    stack.changes(template=top)
    stack.refuses("unplugs it from its server", template=top, converge=True, prevent=["disrupt"])
    result, done = applies(stack, template=top, converge=True)
    assert "server" in done.downtime and "Use drift: repair" in str(result.raw["warnings"])
    assert drifted(drift_of(stack)) == {"server": "networks"}


def test_converge_fails_a_security_group(stack):
    top = of(group=firewall()["group"])
    stack.changes(template=top)
    stack.refuses(
        "fails on a group that has its own rules", template=top, converge=True, prevent=BOTH
    )
    failed = stack.run(template=top, converge=True)
    assert failed.failed and "update" in steps(failed)["group"]["possible"]


def test_a_name_that_now_means_another_image_rebuilds_nothing(stack, cloud):
    def upload():
        image = cloud.create("images", name=stack.name, disk_format="raw", container_format="bare")
        url = f"{keystone.endpoint('image')}/v2/images/{image['id']}/file"
        kind = {"Content-Type": "application/octet-stream"}
        with keystone.session_for("lab") as session:
            session.put(url, data=bytes(1024), headers=kind).raise_for_status()
        return image["id"]

    first = upload()
    stack.changes(template=of(server=server(image=stack.name, name="a")))
    cloud.delete("images", first)
    second = upload()

    keeps(stack, template=of(server=server(image=stack.name, name="b")))
    assert Snapshot(stack).resources["server"].live["image"]["id"] == first != second


def test_what_neutron_deletes_on_the_side(stack, cloud):
    net, port = {"get_resource": "net"}, {"get_resource": "port"}
    rule = {"security_group": {"get_resource": "group"}, "remote_group": stack.name}
    top = {
        "net": resource("Neutron::Net"),
        "subnet": resource("Neutron::Subnet", network=net, cidr="10.8.0.0/24"),
        "port": resource("Neutron::Port", network=net) | {"depends_on": "subnet"},
        "router": resource("Neutron::Router"),
        "link": resource("Neutron::RouterInterface", router={"get_resource": "router"}, port=port),
        "group": resource("Neutron::SecurityGroup"),
        "remote": resource("Neutron::SecurityGroup", name=stack.name),
        "rule": resource("Neutron::SecurityGroupRule", **rule) | {"depends_on": "remote"},
    }
    stack.changes(template=of(remote=top["remote"]))  # Heat wants a name to exist beforehand.
    stack.changes(template=of(**top))

    del top["link"]
    loses(stack, {"link": "delete", "port": "delete"}, [{"name": "port"}], template=of(**top))

    top["rule"]["deletion_policy"] = "Retain"
    keeps(stack, template=of(**top))
    del top["rule"], top["remote"]
    stack.refuses("may delete rule", template=of(**top), prevent=[{"name": "rule"}])

    network = Snapshot(stack).resources["net"].id
    subnet = cloud.create("subnets", network_id=network, cidr="10.8.1.0/24", ip_version=4)["id"]
    rule = [{"type": "OS::Neutron::Subnet", "except": ["subnet"]}]
    stack.refuses(f"net/(subnet {subnet})", state="absent", prevent=rule)
    stack.changes(state="absent")
    assert cloud.get("subnets", subnet) is None


def test_a_name_is_resolved_when_its_resources_turn_comes(stack):
    def top(name, network):
        port = resource("Neutron::Port", network=network) | {"depends_on": "net"}
        return of(net=resource("Neutron::Net", name=name), port=port)

    stack.changes(template=of(net=resource("Neutron::Net", name=stack.name)))
    stack.changes(template=top(stack.name, stack.name))
    loses(stack, {"port": "replace"}, template=top("renamed", {"get_resource": "net"}))


def test_a_detached_volume_disrupts_it_and_its_server(stack):
    ends = {"instance_uuid": {"get_resource": "db"}, "volume_id": {"get_resource": "data"}}
    top = {"db": server(), "data": resource("Cinder::Volume", size=1)}
    stack.changes(template=of(**top, link=resource("Cinder::VolumeAttachment", **ends)))
    for rule in ({"name": "db"}, {"type": "OS::Cinder::Volume"}):
        stack.refuses("disrupt link", template=of(**top), prevent=[rule | {"action": "disrupt"}])
    _, done = applies(stack, template=of(**top), prevent=[{"action": "disrupt", "name": "web"}])
    assert done.downtime == {"db": ["detach_volume"]}


def test_an_aws_groups_rules_delete_a_separate_one(stack):
    def top(port):
        ingress = [{"IpProtocol": "tcp", "FromPort": port, "ToPort": port, "CidrIp": "0.0.0.0/0"}]
        group = resource(
            "AWS::EC2::SecurityGroup", GroupDescription="web", SecurityGroupIngress=ingress
        )
        return of(**firewall() | {"group": group})

    stack.changes(template=top("22"))
    loses(stack, {"rule": "delete"}, [{"name": "rule"}], template=top("2222"))


def test_a_retained_subnet_goes_with_its_vpc(stack):
    subnet = resource("Neutron::Subnet", network={"get_resource": "vpc"}, cidr="10.7.0.0/24")
    vpc = resource("AWS::EC2::VPC", CidrBlock="10.7.0.0/16")
    stack.changes(template=of(vpc=vpc, subnet=subnet | {"deletion_policy": "Retain"}))
    loses(stack, {"vpc": "delete", "subnet": "delete"}, [{"name": "subnet"}], template=of())


def test_a_route_table_deletes_the_port_of_an_interface(stack, cloud):
    vpc, subnet = {"get_resource": "vpc"}, {"get_resource": "subnet"}
    top = {
        "vpc": resource("AWS::EC2::VPC", CidrBlock="10.6.0.0/16"),
        "subnet": resource("Neutron::Subnet", network=vpc, cidr="10.6.0.0/24"),
        "port": resource("Neutron::Port", network=vpc, fixed_ips=[{"subnet": subnet}]),
        "table": resource("AWS::EC2::RouteTable", VpcId=vpc),
    }
    stack.changes(template=of(**top))
    name = cloud.get("networks", Snapshot(stack).resources["vpc"].id)["name"]
    top["link"] = resource("Neutron::RouterInterface", router=name, port={"get_resource": "port"})
    stack.changes(template=of(**top))
    ends = {"RouteTableId": {"get_resource": "table"}, "SubnetId": subnet}
    top["route"] = resource("AWS::EC2::SubnetRouteTableAssociation", **ends)
    loses(stack, {"port": "delete"}, [{"name": "port"}], template=of(**top))


def test_a_new_server_takes_a_floating_ip_from_another(stack, cloud):
    [subnet] = cloud.get("networks", cloud.id_of("networks", "private"))["subnets"]
    holder = server(networks=[{"subnet": subnet, "floating_ip": {"get_resource": "ip"}}])
    top = {"ip": resource("Neutron::FloatingIP", floating_network="public"), "db": holder}
    stack.changes(template=of(**top))
    address = Snapshot(stack).resources["ip"].live
    rule = [{"action": "disrupt", "name": "db"}]
    stack.refuses("disrupt web", template=of(**top, web=holder), prevent=rule)
    stack.changes(template=of(**top, web=holder))
    assert cloud.get("floatingips", address["id"])["port_id"] != address["port_id"]
