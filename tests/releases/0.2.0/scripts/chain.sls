example-keys:
  heat.deployed:
    - cloud: lab
    - template: salt://chain.yaml

example-zone:
  oc_secret.present:
    - data:
        zone: __slot__:salt:heat.output(example-keys, zone, cloud=lab)
    - data_pillar: {password: "database:password"}

example-rendered:
  oc_configmap.present:
    - from_file: {greeting: "salt://greeting.txt"}
    - renderer: jinja
    - template_context: {who: world}
