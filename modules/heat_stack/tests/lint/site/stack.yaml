heat_template_version: 2018-08-31
description: A small site, as the valid stack that the trial of lint makes its mistakes in.
parameter_groups:
  - label: Servers
    parameters: [image, flavor]
parameters:
  image:
    type: string
    constraints:
      - custom_constraint: glance.image
  flavor:
    type: string
    default: m1.tiny
    constraints:
      - allowed_values: [m1.tiny, m1.small]
  range:
    type: string
    default: 10.71.0.0/24
    constraints:
      - custom_constraint: net_cidr
  ports:
    type: comma_delimited_list
    default: "80,443"
  disk_size:
    type: number
    default: 1
    constraints:
      - range: {min: 1, max: 100}
  with_disk:
    type: boolean
    default: true
conditions:
  has_disk: {get_param: with_disk}
resources:
  net:
    type: OS::Neutron::Net
    properties:
      admin_state_up: true
  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: net}
      cidr: {get_param: range}
      gateway_ip: 10.71.0.1
      dns_nameservers: [10.71.0.2]
      allocation_pools:
        - {start: 10.71.0.10, end: 10.71.0.99}
  router:
    type: OS::Neutron::Router
  link:
    type: OS::Neutron::RouterInterface
    properties:
      router: {get_resource: router}
      subnet: {get_resource: subnet}
  firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        repeat:
          for_each:
            <port>: {get_param: ports}
          template: {protocol: tcp, port_range_min: <port>, port_range_max: <port>}
  ssh:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: firewall}
      direction: ingress
      protocol: tcp
      port_range_min: 22
      port_range_max: 22
      remote_ip_prefix: 10.0.0.0/8
  disk:
    type: OS::Cinder::Volume
    condition: has_disk
    deletion_policy: Delete
    properties:
      size: {get_param: disk_size}
  web:
    type: Site::Web
    depends_on: [subnet]
    properties:
      image: {get_param: image}
      flavor: {get_param: flavor}
      network: {get_resource: net}
      groups: [{get_resource: firewall}]
outputs:
  address:
    value: {get_attr: [web, address]}
  gateway:
    value: {get_attr: [subnet, gateway_ip]}
