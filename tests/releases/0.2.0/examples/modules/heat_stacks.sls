two stacks:
  heat_stacks.present:
    - cloud: lab
    - stacks:
        - name: example-base
          template:
            heat_template_version: "2018-08-31"
            outputs:
              zone: {value: north}
        - name: example-site
          template:
            heat_template_version: "2018-08-31"
            parameters:
              zone: {type: string}
          parameters_from:
            zone: [example-base, zone]

delete them:
  heat_stacks.absent:
    - cloud: lab
    - stacks:
        - name: example-base
        - name: example-site
          depends_on: [example-base]
