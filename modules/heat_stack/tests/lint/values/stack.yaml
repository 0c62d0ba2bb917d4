heat_template_version: 2021-04-16
parameters:
  stage:
    type: string
    default: test
    constraints:
      - allowed_values: [test, production]
  owner:
    type: string
    default: ops
    constraints:
      - length: {min: 2, max: 8}
      - allowed_pattern: "[a-z]+"
        description: Lower case only
  workers:
    type: number
    default: 2
    constraints:
      - modulo: {step: 2, offset: 0}
  settings:
    type: json
    default: {zone: east, retries: 3}
  zones:
    type: comma_delimited_list
    default: [east, west]
  verbose:
    type: boolean
    default: false
conditions:
  is_test:
    equals: [{get_param: stage}, test]
  is_quiet:
    and: [is_test, {not: {get_param: verbose}}]
resources:
  password:
    type: OS::Heat::RandomString
    properties:
      length: 16
      character_classes:
        - {class: digits, min: 2}
  label:
    type: OS::Heat::Value
    properties:
      type: string
      value:
        list_join: ["-", [{get_param: owner}, {if: [is_quiet, quiet, loud]}]]
  merged:
    type: OS::Heat::Value
    condition: is_test
    properties:
      type: json
      value:
        map_merge:
          - {get_param: settings}
          - {label: {get_attr: [label, value]}}
  address:
    type: OS::Heat::Value
    properties:
      value:
        make_url: {scheme: https, host: example.org, port: 8443}
  script:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      inputs:
        - {name: zone, type: String}
      config:
        str_replace_strict:
          template: run FIRST HASH
          params:
            FIRST: {str_split: [",", "a,b", 0]}
            HASH: {digest: [sha256, {get_param: owner}]}
  pool:
    type: OS::Heat::ResourceGroup
    depends_on: script
    update_policy:
      batch_create: {max_batch_size: 2}
    properties:
      count: {get_param: workers}
      resource_def:
        type: worker.yaml
        properties:
          index: "%index%"
          zones:
            list_concat: [{get_param: zones}, [north]]
          token: {get_attr: [password, value]}
outputs:
  names:
    description: Each worker's name
    value: {get_attr: [pool, name]}
  total:
    condition: is_test
    value:
      yaql: {expression: $.data.len(), data: {get_attr: [merged, value]}}
  link:
    value: {get_resource: address}
