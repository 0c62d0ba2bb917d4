- name: Set one key, and leave the others alone
  tenon.cloud.oc_configmap:
    name: example-settings
    from_literal: {level: debug}
    append: true
