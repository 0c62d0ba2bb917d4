example-database:
  oc_secret.present:
    - data: __slot__:salt:pillar.raw(database)   # a top-level pillar key, with the secret's keys
