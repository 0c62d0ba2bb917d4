"""Finding drift in stacks of real resources, against `openstack stack check`."""

import work
from fronts import Script
from measure import Case, Figures, execute, interleave
from meters import CLOUD, PAUSE, POLLING
from report import Goal, Section, faster
from sections import TENON
from workspace import start_nova, write

_CHECKED = r"\| CHECK_COMPLETE +\|"
# Each size, with the goal for it.
_SIZES = {20: 0, 200: 10}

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
      metadata: {tier: "@"}
      networks: [{port: {get_resource: port@-X}}]
""".replace("-X", f"-{side}")
    for side in "ab"
)


def drift(runs: int) -> Section:
    start_nova()
    client = Script(succeeded=_CHECKED, changed=_CHECKED)
    found: dict[str, Figures] = {}
    goals = []
    for size, goal in _SIZES.items():
        ours, peers = f"drift: fail, {size} resources", f"stack check, {size} resources"
        arguments = _stack(size)
        deploy = work.command("heat_stack", arguments)
        look = work.command("heat_stack", arguments | {"drift": "fail"})
        look += f""" | grep '"resources": \\[\\], "as_declared": {size}}}'"""
        check = f"openstack stack check --wait {arguments['name']}"
        execute(["sh", "-c", deploy])
        # A check changes the stack's status, so Tenon's runs come first.
        found |= interleave([Case(ours, TENON, look, 3, meters=POLLING | CLOUD)], runs)
        found |= interleave([Case(peers, client, check, 1, True, POLLING | CLOUD)], runs)
        goals.append(faster(f"Drift in {size} resources", found[ours], found[peers], goal))
        paused = 100 * found[peers].median(PAUSE) / found[peers].median()
        goals.append(Goal("The share of the check's time that is a pause", paused, "%"))
    return Section("Finding drift", found, goals)


def _stack(size: int) -> work.Arguments:
    tiers = "".join(_TIER.replace("@", str(n)) for n in range(size // 10))
    template = write(
        f"files/drift-{size}.yaml", f"heat_template_version: 2018-08-31\nresources:{tiers}"
    )
    return work.new_stack() | {"template": str(template)}
