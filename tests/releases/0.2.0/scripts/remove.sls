the session secrets:
  oc_secrets.absent:
    - secrets:
        - {name: session, namespaces: [example-shop, example-billing]}
