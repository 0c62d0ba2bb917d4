# ansible-playbook examples/ansible/web.yaml --diff [--check] [-e servers=3] [-e zone=az2]
- name: Manage the web tier
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Make the stack {{ stack_state | default("present") }}
      tenon.cloud.heat_stack:
        cloud: lab
        name: "{{ stack_name | default('web') }}"
        state: "{{ stack_state | default('present') }}"
        template: ../web.yaml
        parameters:
          servers: "{{ servers | default(2) }}"
          zone: "{{ zone | default('nova') }}"
        prevent: [replace]
