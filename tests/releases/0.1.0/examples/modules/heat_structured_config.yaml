- name: Keep a config for the json-file hook
  tenon.cloud.heat_structured_config:
    cloud: lab
    name: example-app
    group: json-file
    inputs:
      - {name: port, type: Number, default: 80}
      - password
    config:
      /etc/app.json:
        port: {get_input: port}
        password: {get_input: password}
