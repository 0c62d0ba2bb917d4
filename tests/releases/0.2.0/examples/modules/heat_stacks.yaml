- name: Deploy two stacks, of which one reads the other's output
  tenon.cloud.heat_stacks:
    cloud: lab
    prevent: [replace, delete]
    stacks:
      - name: example-keys
        template:
          heat_template_version: "2018-08-31"
          resources:
            key: {type: OS::Heat::RandomString}
          outputs:
            key: {value: {get_resource: key}}
      - name: example-service
        template:
          heat_template_version: "2018-08-31"
          parameters:
            key: {type: string, hidden: true}
        parameters_from:
          key: [example-keys, key]

- name: Delete them, the service first
  tenon.cloud.heat_stacks:
    cloud: lab
    state: absent
    stacks:
      - name: example-keys
      - name: example-service
        depends_on: [example-keys]
