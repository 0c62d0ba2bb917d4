- name: Find the stacks that have failed
  tenon.cloud.heat_stack_info:
    cloud: lab
    status: FAILED

- name: Read one stack with its resources and events
  tenon.cloud.heat_stack_info:
    cloud: lab
    name: example-web
    include: [resources, events]
