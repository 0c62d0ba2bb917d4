example-secrets:
  oc_secrets.present:
    - secrets:
        - name: session
          namespaces: [example-shop, example-billing]
          generate:
            key: {length: 64}
    - prevent: [delete, replace]
