# salt-call --local state.apply greeting [test=True]
greeting:
  heat.deployed:
    - name: {{ pillar.get("stack_name", "greeting") | json }}
    - cloud: lab
    - template: salt://greeting.yaml
    - parameters:
        greeting: Bonjour
    - update: true
