example-level:
  heat_structured_deployment.absent: [cloud: lab]
example-motd:
  heat_structured_config.absent: [cloud: lab]
example-hadoop:
  sahara_cluster_template.absent: [cloud: lab]
example-worker:
  sahara_node_group_template.absent: [cloud: lab]
example-settings:
  oc_configmap.absent: []
example-session:
  oc_secret.absent: []
