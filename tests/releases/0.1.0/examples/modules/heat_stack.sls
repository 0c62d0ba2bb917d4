example-db:
  heat.deployed:
    - cloud: lab
    - template:
        heat_template_version: "2018-08-31"
        parameters:
          size: {type: number}
    - params:
        size: 10
    - update: True

delete the stack:
  heat.absent:
    - cloud: lab
    - name: example-db
