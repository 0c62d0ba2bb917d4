example-hadoop:
  sahara_cluster_template.present:
    - cloud: lab
    - node_groups: ["example-worker:5"]
    - auto_config: False
