- name: Deploy the web tier               # was openstack.cloud.stack
  tenon.cloud.heat_stack:
    cloud: lab
    name: web
    template: greeting.yaml
    parameters: {greeting: hello}
