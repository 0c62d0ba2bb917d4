# Sixty secrets in twelve namespaces. See docs/cluster-secrets.md for the pillar and the two files that it needs.
{% set platform = "example-platform" %}
{% set teams = [
  "example-billing", "example-cart", "example-catalog", "example-checkout", "example-mail", "example-media",
  "example-orders", "example-reports", "example-search", "example-shipping", "example-users",
] %}
{% set everywhere = [platform] + teams %}

cluster-secrets:
  oc_secrets.present:
    - create_namespace: true
    - prune:
        owner: platform-team
        namespaces: {{ everywhere | json }}
    - prevent: [replace]
    - secrets:
        - name: database
          namespaces: {{ everywhere | json }}
          data: {username: app}
          generate:
            password: {version: {{ pillar.get("password_version", 1) }}}
          restart: [deployment/app]
        - name: payments
          namespaces: {{ everywhere | reject("in", pillar.get("retired", [])) | list | json }}
          data_pillar: {token: "payments:token"}
        - name: ingress
          namespaces: {{ everywhere | json }}
          tls: {cert_file: "salt://cluster/files/ingress.crt", key_file: "salt://cluster/files/ingress.key"}
        - name: pull
          namespaces: {{ everywhere | json }}
          docker_registry: __slot__:salt:pillar.raw(registries)
        - name: signing
          namespace: {{ platform }}
          generate:
            key: {length: 64}
        - name: signing
          namespaces: {{ teams | json }}
          copy_from: {namespace: {{ platform }}}
