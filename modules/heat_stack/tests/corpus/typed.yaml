heat_template_version: 2013-05-23
description: >
  Every type of parameter, none with a default,
  and scalars that only YAML 1.1 reads this way.
parameters:
  flavour:
    type: string
    constraints:
      - allowed_values: [mild, hot]
  port:
    type: number
    constraints:
      - range: {min: 1024, max: 65535}
  zones: {type: comma_delimited_list}
  labels: {type: json}
  public: {type: boolean}
resources:
  server:
    type: OS::Nova::Server
    properties:
      name: {get_param: flavour}
      flavor: m1.tiny
      image: cirros
      config_drive: yes
      metadata: {mode: 0644, since: 2020-01-02, 80: open}
outputs:
  given:
    value: [{get_param: port}, {get_param: zones}, {get_param: labels}, {get_param: public}]
