- name: Describe the workers
  tenon.cloud.sahara_node_group_template:
    cloud: lab
    name: example-worker
    plugin: vanilla
    plugin_version: 2.8.2
    flavor: m1.small
    node_processes: [datanode, nodemanager]
    floating_ip_pool: public
    security_groups: [default, web]
