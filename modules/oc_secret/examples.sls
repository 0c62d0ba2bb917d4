example-session:
  oc_secret.present:
    - generate:
        key: {length: 64, characters: 0123456789abcdef}

example-registry:
  oc_secret.absent: []
