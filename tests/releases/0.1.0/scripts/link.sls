link the registry:
  oc_serviceaccount_secret.present:
    - name: example-registry
    - service_account: example-builder
    - namespace: default
    - for: [mount, pull]
