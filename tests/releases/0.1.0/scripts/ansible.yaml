# Runs the release's examples, and between them the tasks that return what no example does.
- import_playbook: examples/ansible/greeting.yaml

# This one finds the stack that the playbook above made.
- import_playbook: manual/ansible_collection-readme-1.yaml

- hosts: localhost
  module_defaults:
    group/tenon.cloud.openstack: {cloud: lab}
  tasks:
    - name: Read a stack with everything
      tenon.cloud.heat_stack_info: {name: greeting, include: [resources, events, template]}
    - name: Refuse to delete it
      tenon.cloud.heat_stack: {name: greeting, state: absent, prevent: [{action: delete}]}
      ignore_errors: true
    - name: Delete it
      tenon.cloud.heat_stack: {name: greeting, state: absent}

    - import_tasks: manual/readme-1.yaml
    - name: Delete the README's stack
      tenon.cloud.heat_stack: {name: web, state: absent}

    - name: Deploy the site
      tenon.cloud.heat_stack: {name: site, template: examples/site.yaml, tag: "a,b", timeout: 600}
    - name: Show the README's plan
      tenon.cloud.heat_stack:
        name: site
        template: examples/site.yaml
        parameters: {key_length: 20, greeting: Hi, workers: 3, debug: false}
      check_mode: true
    - name: Delete the site
      tenon.cloud.heat_stack: {name: site, state: absent}

    - import_tasks: modules/heat_stack.yaml
    - import_tasks: modules/heat_stack_info.yaml
    - import_tasks: modules/heat_structured_config.yaml
    - import_tasks: modules/heat_structured_deployment.yaml
    - name: Remove the config
      tenon.cloud.heat_structured_config: {name: example-app, state: absent}

    - import_tasks: modules/sahara_node_group_template.yaml
    - import_tasks: modules/sahara_cluster_template.yaml
    - import_tasks: modules/sahara_template_info.yaml
    - name: Read all the templates
      tenon.cloud.sahara_template_info:
    - name: Remove the cluster template
      tenon.cloud.sahara_cluster_template: {name: example-hadoop, state: absent}
    - name: Remove the node group template
      tenon.cloud.sahara_node_group_template: {name: example-worker, state: absent}

    - import_tasks: modules/oc_secret.yaml
    - import_tasks: modules/oc_configmap.yaml
    - import_tasks: modules/oc_serviceaccount_secret.yaml
    - name: Keep a secret from several sources
      tenon.cloud.oc_secret:
        name: example-mixed
        data_base64: {bytes: //4=}
        contents: [{path: /etc/motd, data: some words}]
        files: [{name: template, path: examples/greeting.yaml}]
        generate: {key: {}}
        annotations: {owner: shop}
        debug: true
    - name: Read a secret
      tenon.cloud.oc_secret: {name: example-mixed, state: list, decode: true}
    - name: Read a secret that is missing
      tenon.cloud.oc_secret: {name: example-missing, state: list}
    - name: Keep a config map in another namespace
      tenon.cloud.oc_configmap: {name: other, namespace: $namespace, data: {level: info}}
    - name: List that namespace
      tenon.cloud.oc_configmap: {namespace: $namespace, state: list}
    - name: Read the builder's links
      tenon.cloud.oc_serviceaccount_secret:
        {service_account: example-builder, namespace: default, state: list}
