- name: Let the builder pull images with a secret, and mount it
  tenon.cloud.oc_serviceaccount_secret:
    service_account: example-builder
    namespace: default
    secret: example-registry
    for: [pull, mount]
