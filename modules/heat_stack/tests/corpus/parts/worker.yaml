heat_template_version: rocky
parameters:
  password: {type: string, hidden: true}
resources:
  install:
    type: OS::Heat::SoftwareConfig
    properties:
      config: {get_file: install.sh}
  start:
    type: OS::Heat::SoftwareConfig
    properties:
      config: |
        #!/bin/sh
        exec worker
