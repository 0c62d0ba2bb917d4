# Sixty secrets in twelve namespaces. See docs/cluster-secrets.md for the three files that it needs.
- name: Keep the cluster's secrets
  hosts: bastion
  gather_facts: false
  vars_files: [vault.yaml]
  vars:
    platform: example-platform
    teams:
      - example-billing
      - example-cart
      - example-catalog
      - example-checkout
      - example-mail
      - example-media
      - example-orders
      - example-reports
      - example-search
      - example-shipping
      - example-users
    everywhere: "{{ [platform] + teams }}"
    password_version: 1
    retired: []
  module_defaults:
    group/tenon.cloud.kubernetes:
      files_from: controller
  tasks:
    - name: Converge, and delete what is no longer listed
      tenon.cloud.oc_secrets:
        create_namespace: true
        prune:
          owner: platform-team
          namespaces: "{{ everywhere }}"
        prevent: [replace]
        secrets:
          - name: database
            namespaces: "{{ everywhere }}"
            data: {username: app}
            generate:
              password: {version: "{{ password_version }}"}
            restart: [deployment/app]
          - name: payments
            namespaces: "{{ everywhere | reject('in', retired) | list }}"
            data: {token: "{{ vault_payments_token }}"}
          - name: ingress
            namespaces: "{{ everywhere }}"
            tls: {cert_file: ingress.crt, key_file: ingress.key}
          - name: pull
            namespaces: "{{ everywhere }}"
            docker_registry:
              - {server: registry.example.org, username: robot, password: "{{ vault_registry_password }}"}
              - {server: mirror.example.org, username: robot, password: "{{ vault_registry_password }}"}
          - name: signing
            namespace: "{{ platform }}"
            generate:
              key: {length: 64}
          - name: signing
            namespaces: "{{ teams }}"
            copy_from: {namespace: "{{ platform }}"}
