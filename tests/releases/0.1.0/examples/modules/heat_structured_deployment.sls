example-level:
  heat_structured_deployment.present:
    - cloud: lab
    - server: 7e1d0c52-0b1f-4a43-9a51-5d3c1f6a0001
    - config:
        group: json-file
        config:
          /etc/level.json: {level: {get_input: level}}
    - input_values: {level: debug}
    - signal_transport: NO_SIGNAL
