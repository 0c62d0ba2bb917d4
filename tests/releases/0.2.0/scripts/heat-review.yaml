- hosts: localhost
  gather_facts: false
  tasks:
    - name: Move the stack
      tenon.cloud.heat_stack:
        name: example-cli
        template: chain.yaml
        parameters: {zone: "{{ zone | default('east') }}"}
        expect_plan: "{{ reviewed | default(omit) }}"
