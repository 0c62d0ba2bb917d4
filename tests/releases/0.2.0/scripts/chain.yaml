heat_template_version: 2018-08-31
parameters:
  zone: {type: string, default: north}
resources:
  place: {type: OS::Heat::Value, properties: {value: {get_param: zone}}}
outputs:
  zone: {value: {get_attr: [place, value]}}
  id: {value: {get_param: OS::stack_id}}
