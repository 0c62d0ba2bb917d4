# See https://docs.openstack.org/heat/latest/template_guide/ for the types.
heat_template_version: rocky
parameters:
  image: {type: string, default: not-in-the-lab, constraints: [{custom_constraint: glance.image}]}
  network: {type: string}
resources:
  server:
    type: OS::Nova::Server
    properties:
      image: {get_param: image}
      flavor: m1.tiny
      networks: [{network: {get_param: network}}]
      user_data_format: SOFTWARE_CONFIG
  config:
    type: OS::Heat::SoftwareConfig
    properties:
      config: {get_file: parts/install.sh}
  installed:
    type: OS::Heat::SoftwareDeployment
    properties:
      config: {get_resource: config}
      server: {get_resource: server}
