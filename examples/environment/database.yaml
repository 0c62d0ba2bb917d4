heat_template_version: 2018-08-31
description: A database server, with a port and a generated password.

parameters:
  network: {type: string}
  subnet: {type: string}

resources:
  password:
    type: OS::Heat::RandomString
  port:
    type: OS::Neutron::Port
    properties:
      network: {get_param: network}
      fixed_ips: [{subnet: {get_param: subnet}}]
  server:
    type: OS::Nova::Server
    properties:
      image: debian-13
      flavor: m1.tiny
      networks: [{port: {get_resource: port}}]

outputs:
  address:
    value: {get_attr: [port, fixed_ips, 0, ip_address]}
  password:
    value: {get_attr: [password, value]}
