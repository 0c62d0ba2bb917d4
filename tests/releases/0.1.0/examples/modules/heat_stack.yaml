- name: Deploy a stack
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-web
    template:
      heat_template_version: "2018-08-31"
      parameters:
        greeting: {type: string}
      outputs:
        greeting: {value: {get_param: greeting}}
    parameters:
      greeting: hello
    tags: [web, staging]
  register: web

- name: Change one parameter, and keep everything else
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-web
    existing: true
    parameters:
      greeting: "{{ web.outputs.greeting }} again"

- name: Delete the stack
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-web
    state: absent
