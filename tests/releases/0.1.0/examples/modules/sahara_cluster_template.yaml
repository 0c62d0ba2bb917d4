- name: Describe a cluster
  tenon.cloud.sahara_cluster_template:
    cloud: lab
    name: example-hadoop
    node_groups:
      - example-worker:3
      - name: big
        node_group_template: example-worker
        count: 1
        flavor: m1.medium
