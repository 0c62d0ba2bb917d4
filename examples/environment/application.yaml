heat_template_version: 2018-08-31
description: An application server, which finds the database's address in its metadata.

parameters:
  subnet: {type: string}
  database: {type: string}

resources:
  server:
    type: OS::Nova::Server
    properties:
      image: debian-13
      flavor: m1.tiny
      networks: [{subnet: {get_param: subnet}}]
      metadata: {database: {get_param: database}}

outputs:
  server:
    value: {get_resource: server}
