heat_template_version: 2018-08-31
description: A web tier, with its own network, a security group, a group of servers and a volume.

parameters:
  servers: {type: number, default: 2}
  zone: {type: string, default: nova}

resources:
  network:
    type: OS::Neutron::Net
  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: network}
      cidr: 192.168.10.0/24
  firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - {protocol: tcp, port_range_min: 443, port_range_max: 443, remote_ip_prefix: 0.0.0.0/0}
  uploads:
    type: OS::Cinder::Volume
    properties:
      size: 10
  web:
    type: OS::Heat::ResourceGroup
    properties:
      count: {get_param: servers}
      resource_def:
        type: OS::Nova::Server
        properties:
          name:
            list_join: ["-", [{get_param: OS::stack_name}, "%index%"]]
          image: debian-13
          flavor: m1.small
          key_name: ops
          availability_zone: {get_param: zone}
          networks: [{subnet: {get_resource: subnet}}]
          security_groups: [{get_resource: firewall}]

outputs:
  addresses:
    value: {get_attr: [web, first_address]}
