# salt-call --local state.apply web [test=True]
web:
  heat.deployed:
    - name: {{ pillar.get("stack_name", "web") | json }}
    - cloud: lab
    - template: salt://web.yaml
    - parameters: {servers: 3, zone: nova}
    - prevent: [replace]
    - update: true
