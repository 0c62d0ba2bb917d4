heat_template_version: 2018-08-31
description: A stack whose plans show each kind of step. It needs nothing but Heat.

parameters:
  key_length: {type: number, default: 16}
  greeting: {type: string, default: Welcome}
  workers: {type: number, default: 2}
  debug: {type: boolean, default: true}

conditions:
  debugging: {get_param: debug}

resources:
  key:
    type: OS::Heat::RandomString
    properties:
      length: {get_param: key_length}
  setup:
    type: OS::Heat::SoftwareConfig
    properties:
      config: {get_attr: [key, value]}
  banner:
    type: OS::Heat::Value
    properties:
      value: {get_param: greeting}
  pool:
    type: OS::Heat::ResourceGroup
    properties:
      count: {get_param: workers}
      resource_def: {type: OS::Heat::RandomString}
  console:
    type: OS::Heat::None
    condition: debugging
