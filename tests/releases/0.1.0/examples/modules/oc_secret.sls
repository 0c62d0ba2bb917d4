example-session:
  oc_secret.present:
    - generate:
        key: {length: 64, characters: 0-9a-f}

example-registry:
  oc_secret.absent: []
