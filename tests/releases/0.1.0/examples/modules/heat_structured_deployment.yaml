- name: Roll a stored config through the web servers, one at a time
  tenon.cloud.heat_structured_deployment:
    cloud: lab
    name: example-app
    config: example-app
    servers:
      web1: 7e1d0c52-0b1f-4a43-9a51-5d3c1f6a0001
      web2: 7e1d0c52-0b1f-4a43-9a51-5d3c1f6a0002
    input_values: {port: 8080, password: from-the-vault}
    secret_inputs: [password]
    input_values_validate: STRICT
    batch_size: 1
    signal_transport: NO_SIGNAL

- name: Withdraw it
  tenon.cloud.heat_structured_deployment:
    cloud: lab
    name: example-app
    state: absent
