- name: Keep a user name, and a password that is made once
  tenon.cloud.oc_secret:
    name: example-database
    data:
      username: shop
    generate:
      password: {length: 24}
    labels: {app: shop}

- name: Read the password
  tenon.cloud.oc_secret:
    name: example-database
    state: list
    decode: true
  register: database
  no_log: true

- name: Use it for a registry too
  tenon.cloud.oc_secret:
    name: example-registry
    docker_registry:
      server: registry.example.org
      username: shop
      password: "{{ database.module_results.decoded.password }}"

- name: Delete the first
  tenon.cloud.oc_secret:
    name: example-database
    state: absent
