example-registry:
  oc_serviceaccount_secret.absent:
    - service_account: example-builder
    - namespace: default
    - for: mount
