heat_template_version: 2017-02-24
parameters:
  index: {type: number}
  zones: {type: comma_delimited_list}
  token: {type: string, hidden: true}
  prefix:
    type: string
    default: worker
    constraints:
      - length: {max: 12}
resources:
  name:
    type: OS::Heat::Value
    metadata:
      token: {get_param: token}
    properties:
      value:
        str_replace:
          template: PREFIX-INDEX
          params:
            PREFIX: {get_param: prefix}
            INDEX: {get_param: index}
  places:
    type: OS::Heat::Value
    properties:
      type: comma_delimited_list
      value:
        filter: [[north], {get_param: zones}]
outputs:
  name:
    value: {get_attr: [name, value]}
