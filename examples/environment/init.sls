# The same as playbook.yaml, for Salt. See docs/environments.md.
{% set site = pillar.get("site", "shop") %}

stacks:
  heat_stacks.present:
    - cloud: lab
    - prevent: [replace, delete]
    - expect_plan: {{ pillar.get("reviewed", none) | json }}
    - stacks:
        - name: {{ site }}-network
          template: salt://environment/network.yaml
          parameters:
            database_cidr: {{ pillar.get("database_cidr", "") | json }}
        - name: {{ site }}-database
          template: salt://environment/database.yaml
          parameters_from:
            network: [{{ site }}-network, network]
            subnet: [{{ site }}-network, database_subnet]
        - name: {{ site }}-application
          template: salt://environment/application.yaml
          parameters_from:
            subnet: [{{ site }}-network, subnet]
            database: [{{ site }}-database, address]

database:
  oc_secret.present:
    - namespace: {{ pillar.get("site_namespace", "default") | json }}
    - data:
        source: __slot__:salt:heat.output({{ site }}-database, address, cloud=lab) ~ /shop
        password: __slot__:salt:heat.output({{ site }}-database, password, cloud=lab)
    - require:
        - heat_stacks: stacks
