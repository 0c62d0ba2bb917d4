- name: Make a stack to act on
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-keys
    template:
      heat_template_version: "2018-08-31"
      resources:
        key: {type: "OS::Heat::RandomString"}

- name: Replace its key
  tenon.cloud.heat_stack_action:
    cloud: lab
    name: example-keys
    action: replace
    resources: [key]
    prevent: [delete]
