# ansible-playbook examples/ansible/greeting.yaml --diff [--check] [-e stack_state=absent]
- name: Manage the greeting stack
  hosts: localhost
  gather_facts: false
  vars:
    stack_name: greeting
    stack_state: present
  module_defaults:
    group/tenon.cloud.openstack:
      cloud: lab
  tasks:
    - name: Make the stack {{ stack_state }}
      tenon.cloud.heat_stack:
        name: "{{ stack_name }}"
        state: "{{ stack_state }}"
        template: ../greeting.yaml
        parameters:
          greeting: Hello
      register: greeting

    - name: Show its output
      ansible.builtin.debug:
        var: greeting.outputs.message
      when: stack_state == "present" and not ansible_check_mode
