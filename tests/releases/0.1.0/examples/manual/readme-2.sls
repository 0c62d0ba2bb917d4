web:                                      # the state that Salt had until 3008
  heat.deployed:
    - cloud: lab
    - template: salt://greeting.yaml
    - params: {greeting: hello}
    - update: True
