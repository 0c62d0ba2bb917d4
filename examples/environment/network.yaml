heat_template_version: 2018-08-31
description: A network. With database_cidr, the database gets a subnet of its own.

parameters:
  database_cidr: {type: string, default: ""}

conditions:
  separate: {not: {equals: [{get_param: database_cidr}, ""]}}

resources:
  network:
    type: OS::Neutron::Net
  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: network}
      cidr: 192.168.10.0/24
  database_subnet:
    type: OS::Neutron::Subnet
    condition: separate
    properties:
      network: {get_resource: network}
      cidr: {get_param: database_cidr}

outputs:
  network:
    value: {get_resource: network}
  subnet:
    value: {get_resource: subnet}
  database_subnet:
    value: {if: [separate, {get_resource: database_subnet}, {get_resource: subnet}]}
