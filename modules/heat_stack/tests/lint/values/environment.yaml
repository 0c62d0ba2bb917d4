parameters:
  owner: team
parameter_defaults:
  prefix: node
resource_registry:
  resources:
    password:
      restricted_actions: replace
