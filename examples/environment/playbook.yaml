# Three stacks and a secret, each fed by those before it. See docs/environments.md.
- name: Manage the shop
  hosts: localhost
  gather_facts: false
  vars:
    site: shop
    site_namespace: default
    database_cidr: ""
  tasks:
    - name: Deploy the stacks
      tenon.cloud.heat_stacks:
        cloud: lab
        prevent: [replace, delete]
        expect_plan: "{{ reviewed | default(omit) }}"
        stacks:
          - name: "{{ site }}-network"
            template: network.yaml
            parameters:
              database_cidr: "{{ database_cidr }}"
          - name: "{{ site }}-database"
            template: database.yaml
            parameters_from:
              network: ["{{ site }}-network", network]
              subnet: ["{{ site }}-network", database_subnet]
          - name: "{{ site }}-application"
            template: application.yaml
            parameters_from:
              subnet: ["{{ site }}-network", subnet]
              database: ["{{ site }}-database", address]
      register: deployed

    - name: Tell the cluster how to reach the database
      vars:
        database: "{{ deployed.stacks[site ~ '-database'].outputs }}"
      tenon.cloud.oc_secret:
        name: database
        namespace: "{{ site_namespace }}"
        data:
          source: "{{ database.address }}/shop"
          password: "{{ database.password }}"
