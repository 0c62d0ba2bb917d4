example-worker:
  sahara_node_group_template.present:
    - cloud: lab
    - plugin: vanilla
    - plugin_version: 2.8.2
    - flavor: m1.medium
    - node_processes: [datanode, nodemanager]
    - security_groups: []
