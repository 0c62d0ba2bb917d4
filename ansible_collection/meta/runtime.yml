# Generated from the modules' declarations by `make docs`. Do not edit.
requires_ansible: '>=2.16.0'
action_groups:
  openstack:
    - heat_stack
    - heat_stack_info
plugin_routing:
  modules:
    heat_stack:
      action_plugin: tenon.cloud.run
    heat_stack_info:
      action_plugin: tenon.cloud.run
