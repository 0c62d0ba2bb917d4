example-settings:
  oc_configmap.present:
    - from_literal: {level: info}
