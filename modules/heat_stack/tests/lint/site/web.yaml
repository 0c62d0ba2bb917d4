heat_template_version: 2016-10-14
parameters:
  image: {type: string}
  flavor: {type: string}
  network: {type: string}
  groups: {type: comma_delimited_list}
  greeting: {type: string, default: hello}
resources:
  port:
    type: OS::Neutron::Port
    properties:
      network: {get_param: network}
      security_groups: {get_param: groups}
  server:
    type: OS::Nova::Server
    properties:
      image: {get_param: image}
      flavor: {get_param: flavor}
      key_name: ops
      networks:
        - port: {get_resource: port}
      metadata: {role: web}
      user_data_format: RAW
      user_data:
        str_replace:
          template: {get_file: boot.sh}
          params:
            GREETING: {get_param: greeting}
outputs:
  address:
    value: {get_attr: [port, fixed_ips, 0, ip_address]}
