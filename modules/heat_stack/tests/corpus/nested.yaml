heat_template_version: rocky
parameters:
  password: {type: string, hidden: true}
resources:
  workers:
    type: OS::Heat::ResourceGroup
    properties:
      count: 1
      resource_def:
        type: parts/worker.yaml
        properties:
          password: {get_param: password}
