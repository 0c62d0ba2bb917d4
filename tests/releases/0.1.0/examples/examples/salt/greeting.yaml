heat_template_version: 2018-08-31
description: A stack that needs nothing but Heat.

parameters:
  greeting:
    type: string
    default: Hello

resources:
  visitor:
    type: OS::Heat::RandomString
    properties:
      length: 8
  message:
    type: OS::Heat::Value
    properties:
      value:
        list_join: [", ", [{get_param: greeting}, {get_attr: [visitor, value]}]]

outputs:
  message:
    value: {get_attr: [message, value]}
