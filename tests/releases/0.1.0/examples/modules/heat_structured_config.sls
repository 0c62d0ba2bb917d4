example-motd:
  heat_structured_config.present:
    - cloud: lab
    - group: json-file
    - config:
        /etc/motd.json: {host: {get_input: deploy_server_id}}
