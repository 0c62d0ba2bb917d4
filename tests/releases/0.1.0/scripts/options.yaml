# Each entry is a task. Together they use every option, where it can be, so that its effect shows.
Sign in with every option:
  heat_stack_info:
    auth: {auth_url: $auth_url, username: $username, password: $password, project_name: $project_name}
    auth_type: password
    interface: public
    validate_certs: true
    ca_cert: $cert
    client_cert: $cert
    client_key: $key
    api_timeout: 100.5
    token_cache: false
    sdk_log_path: sdk.log
    sdk_log_level: DEBUG
Refuse a wrong cloud: {heat_stack_info: {cloud: wrong}}
Refuse a wrong auth: {heat_stack_info: {auth: {password: wrong}}}
Refuse a wrong auth_type: {heat_stack_info: {auth_type: token}}
Refuse a wrong region_name: {heat_stack_info: {region_name: wrong}}
Refuse a wrong ca_cert: {heat_stack_info: {ca_cert: wrong}}
Refuse a wrong client_cert: {heat_stack_info: {client_cert: wrong}}
Refuse a wrong client_key: {heat_stack_info: {client_cert: $cert, client_key: wrong}}

Create a stack:
  heat_stack: &stack
    name: example-stack
    template_content: |
      heat_template_version: 2018-08-31
      parameters:
        size: {type: number, default: 1}
        colour: {type: string, default: red}
        pin: {type: string, hidden: true}
      resources:
        group: {type: OS::Heat::ResourceGroup, properties: {count: {get_param: size}, resource_def: {type: OS::Heat::None}}}
    environment: [environment.yaml]
    parameters: {pin: first-value}
    tags: [a]
    rollback: true
    timeout: 120
    wait: true
Ignore a hidden parameter: {heat_stack: {<<: *stack, parameters: {pin: second-value}, hidden_parameters: ignore}}
Refuse to delete a resource:
  heat_stack:
    name: example-stack
    existing: true
    parameters: {size: 0}
    prevent: [{action: delete, name: group/*, type: "OS::Heat::*"}]
Force an update: {heat_stack: {<<: *stack, force: true}}
Converge: {heat_stack: {<<: *stack, converge: true}}
Clear a parameter: {heat_stack: {name: example-stack, existing: true, clear_parameters: [colour]}}
Find stacks by status and project: {heat_stack_info: {status: UPDATE_COMPLETE, project: "$project_id", include: [template]}}
Find no stack of another status: {heat_stack_info: {name: example-stack, status: FAILED}}
Delete the stack: {heat_stack: {name: example-stack, state: absent}}
Find no stack of a missing owner: {heat_stack_info: {owner: example-stack}}
Fail to create a stack:
  heat_stack:
    name: example-failing
    template:
      heat_template_version: "2018-08-31"
      resources: {it: {type: OS::Heat::TestResource, properties: {fail: true}}}
Refuse to touch the failed stack: {heat_stack: {name: example-failing, template: plain.yaml, on_failed: fail}}
Create it again: {heat_stack: {name: example-failing, template: plain.yaml, on_failed: recreate}}
Delete that stack: {heat_stack: {name: example-failing, state: absent}}

Keep a config:
  heat_structured_config:
    name: example-config
    <<: &config
      group: script
      config: {port: {input: port}, password: {input: password}}
      inputs: [{name: port, type: Number, description: Where to listen, default: 80, replace_on_change: true}, password]
      outputs: [{name: trouble, type: Json, description: What went wrong, error_output: true}]
      options: {script: {shell: sh}}
Remove the config: {heat_structured_config: {name: example-config, state: absent}}
Deploy to one server:
  heat_structured_deployment: &deployment
    name: example-deployment
    config: *config
    server: first-server
    input_values: {password: from-the-vault}
    secret_inputs: [password]
    input_key: input
    input_values_validate: STRICT
    actions: [CREATE]
    signal_transport: NO_SIGNAL
    wait: true
    timeout: 180
Deploy to two in turn:
  heat_structured_deployment: {<<: *deployment, server: null, servers: [first-server, second-server], batch_size: 1, batch_pause: 0.1}
Withdraw the deployment: {heat_structured_deployment: {name: example-deployment, state: absent}}

Describe a node group:
  sahara_node_group_template:
    name: example-group
    <<: &template {plugin: vanilla, plugin_version: 2.8.2, description: For a test, is_public: true, is_protected: true}
    flavor: m1.tiny
    node_processes: [datanode]
    boot_from_volume: true
    boot_volume_type: slow
    boot_volume_availability_zone: nova
    boot_volume_local_to_instance: true
Change its other fields:
  sahara_node_group_template:
    name: example-group
    is_protected: false
    <<: &fields
      node_configs: {HDFS: {DataNode Heap Size: 512}}
      floating_ip_pool: public
      security_groups: [web]
      auto_security_group: false
      image_id: ""
      availability_zone: nova
      is_proxy_gateway: true
      volumes_per_node: 0
      volumes_size: 10
      volume_type: ""
      volumes_availability_zone: ""
      volume_mount_prefix: /mnt/disk
      volume_local_to_instance: true
      auto_config: false
      shares: []
Describe a cluster:
  sahara_cluster_template:
    name: example-cluster
    <<: *template
    node_groups:
      - {name: shared, node_group_template: example-group, count: 2}
      - {name: own, count: 1, flavor: m1.small, node_processes: [namenode], <<: *fields}
    auto_config: false
    cluster_configs: {HDFS: {dfs.replication: 2}}
    anti_affinity: [datanode]
    default_image_id: ""
    neutron_management_network: private
    domain_name: cluster.test.
    shares: []
Read the cluster: {sahara_template_info: {name: example-cluster}}
Remove the cluster: {sahara_cluster_template: {name: example-cluster, state: absent, is_protected: false}}
Remove the node group: {sahara_node_group_template: {name: example-group, state: absent}}

Keep a secret:
  oc_secret:
    name: example-secret
    <<:
      - &cluster {namespace: default, kubeconfig: $kubeconfig, context: lab}
      - &metadata {labels: {app: shop}, annotations: {owner: Zoë}, immutable: true}
    type: example.org/first
    data: {text: some words}
    data_base64: {bytes: //4=}
    contents: [{path: /etc/motd, data: other words}]
    from_dir: keys
    from_env_file: settings.env
    generate: {pin: {length: 30, characters: 0-9}}
Replace it, and keep its keys:
  oc_secret:
    name: example-secret
    type: example.org/second
    files: [{name: once, path: $folder/once.txt}]
    delete_after: true
    append: true
    force: true
Refuse a file that was deleted: {oc_secret: {name: example-other, files: [$folder/once.txt]}}
Remove the secret: {oc_secret: {name: example-secret, state: absent}}
Keep a certificate: {oc_secret: {name: example-tls, tls: {cert_file: $cert, key_file: $key}}}
Keep a registry's login:
  oc_secret:
    name: example-registry
    docker_registry: {server: registry.example.org, username: shop, password: from-the-vault, email: shop@example.org}
Read the login: {oc_secret: {name: example-registry, state: list, decode: true, debug: true}}
Refuse a wrong context: {oc_secret: {name: example-registry, context: wrong}}
Refuse a wrong kubeconfig: {oc_secret: {name: example-registry, kubeconfig: wrong}}
Link the login:
  oc_serviceaccount_secret: {<<: *cluster, service_account: example-builder, secret: example-registry, for: [pull]}
Read the links: {oc_serviceaccount_secret: {<<: *cluster, service_account: example-builder, state: list, debug: true}}
Keep a config map: {oc_configmap: {<<: [*cluster, *metadata], name: example-map, from_literal: {level: info}}}
Replace the config map: {oc_configmap: {name: example-map, from_file: {first: keys/first.txt}, append: true, force: true}}
Read the config map: {oc_configmap: {name: example-map, state: list, debug: true}}
