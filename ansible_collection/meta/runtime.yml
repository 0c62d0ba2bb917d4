# Generated from the modules' declarations by `make docs`. Do not edit.
requires_ansible: '>=2.16.0'
action_groups:
  openstack:
    - heat_stack
    - heat_stacks
    - heat_stack_action
    - heat_stack_info
    - heat_structured_config
    - heat_structured_deployment
    - sahara_node_group_template
    - sahara_cluster_template
    - sahara_template_info
  kubernetes:
    - oc_secret
    - oc_secrets
    - oc_configmap
    - oc_serviceaccount_secret
