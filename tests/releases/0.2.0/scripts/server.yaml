heat_template_version: 2018-08-31
resources:
  network: {type: OS::Neutron::Net, properties: {name: own}}
  subnet: {type: OS::Neutron::Subnet, properties: {network: {get_resource: network}, cidr: 192.168.7.0/24}}
  server:
    type: OS::Nova::Server
    properties:
      name: web-1
      image: debian-13
      flavor: m1.small
      availability_zone: az2
      networks: [{subnet: {get_resource: subnet}, fixed_ip: 192.168.7.10}]
