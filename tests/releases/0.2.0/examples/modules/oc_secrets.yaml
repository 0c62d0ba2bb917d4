- name: Keep the shop's secrets, and delete those that are no longer listed
  tenon.cloud.oc_secrets:
    create_namespace: true
    secrets:
      - name: database
        namespace: example-shop
        data: {username: shop}
        generate:
          password: {length: 24, version: 1}
      - name: database
        namespaces: [example-billing, example-reports]
        copy_from: {namespace: example-shop}
    prune:
      owner: example
      namespaces: [example-shop, example-billing, example-reports]
