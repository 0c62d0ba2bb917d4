the namespaces:
  oc_secrets.present:
    - create_namespace: true
    - secrets:
        - {name: first, namespaces: [example-shop, example-billing], data: {a: b}}
