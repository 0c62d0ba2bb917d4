- hosts: localhost
  module_defaults:
    group/tenon.cloud.openstack:
      cloud: lab
  tasks:
    - tenon.cloud.heat_stack:
        name: greeting
        template: greeting.yaml
