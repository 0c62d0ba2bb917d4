"""Stacks of real resources: networks, subnets, groups, rules, ports, servers and volumes."""

import work
from workspace import write

_HEAD = """\
heat_template_version: 2018-08-31
parameters:
  release: {type: string, default: "1"}
resources:"""

# Ten resources, in which @ is their number.
_TIER = """
  net@: {type: OS::Neutron::Net, properties: {name: net-@}}
  subnet@:
    type: OS::Neutron::Subnet
    properties: {network: {get_resource: net@}, cidr: 10.9.@.0/24, dns_nameservers: [10.0.0.53]}
  group@:
    type: OS::Neutron::SecurityGroup
    properties: {rules: [{protocol: tcp, port_range_min: 22, port_range_max: 22}]}
  rule@:
    type: OS::Neutron::SecurityGroupRule
    properties: {security_group: {get_resource: group@}, protocol: icmp}
  volume@: {type: OS::Cinder::Volume, properties: {size: 1, name: volume-@}}
  attachment@:
    type: OS::Cinder::VolumeAttachment
    properties: {instance_uuid: {get_resource: server@-a}, volume_id: {get_resource: volume@}}
""" + "".join(
    """
  port@-X:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: net@}
      fixed_ips: [{subnet: {get_resource: subnet@}}]
      security_groups: [{get_resource: group@}]
  server@-X:
    type: OS::Nova::Server
    properties:
      image: debian-13
      flavor: m1.tiny
      user_data_format: RAW
      metadata: {tier: "@", release: {get_param: release}}
      networks: [{port: {get_resource: port@-X}}]
""".replace("-X", f"-{side}")
    for side in "ab"
)


def flat(size: int) -> work.Arguments:
    """Return the arguments of a new stack. Its parameter `release` updates the servers in place."""
    return _stack(f"flat-{size}", "".join(_tier(number) for number in range(size // 10)))


def nested(size: int) -> work.Arguments:
    """Return the same, with each ten resources in a nested stack."""
    holders = ""
    for number in range(size // 10):
        write(f"files/tier{number}.yaml", _HEAD + _tier(number))
        properties = "{release: {get_param: release}}"
        holders += f"\n  tier{number}: {{type: tier{number}.yaml, properties: {properties}}}"
    return _stack(f"nested-{size}", holders)


def _tier(number: int) -> str:
    return _TIER.replace("@", str(number))


def _stack(name: str, resources: str) -> work.Arguments:
    return work.new_stack() | {"template": str(write(f"files/{name}.yaml", _HEAD + resources))}
