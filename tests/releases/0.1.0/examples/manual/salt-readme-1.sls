greeting:
  heat.deployed:
    - cloud: lab
    - template: salt://greeting/template.yaml
    - update: true
