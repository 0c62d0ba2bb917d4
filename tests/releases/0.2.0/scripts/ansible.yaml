# Runs the examples of the release's new modules, and reads what they leave.
- hosts: localhost
  tasks:
    - import_tasks: modules/heat_stacks.yaml
    - import_tasks: modules/heat_stack_action.yaml
    - name: Delete the stack
      tenon.cloud.heat_stack: {cloud: lab, name: example-keys, state: absent}

    - import_tasks: modules/oc_secrets.yaml
    - name: List the copies
      tenon.cloud.oc_secret: {namespace: example-billing, state: list, label_selector: tenon.cloud/owner=example}
    - name: Read a file on the controller
      tenon.cloud.oc_configmap: {name: example-file, from_file: {chain: chain.yaml}, files_from: controller}

    - name: Deploy a stack to look up
      tenon.cloud.heat_stack: {cloud: lab, name: example-chain, template: chain.yaml}
    - name: Look up an output and a secret
      debug:
        msg:
          - "{{ lookup('tenon.cloud.output', 'example-chain', 'zone', cloud='lab') }}"
          - "{{ lookup('tenon.cloud.secret', 'database', 'username', namespace='example-shop') }}"
    - name: Delete that stack
      tenon.cloud.heat_stack: {cloud: lab, name: example-chain, state: absent}
