plugin: tenon.cloud.heat
cloud: lab
tags: [production]
hostnames: name
address: fixed
network: own
keyed_groups:
  - {key: heat.zone, prefix: zone}
