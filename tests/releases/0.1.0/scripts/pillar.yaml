# The replay fills in the names that follow a dollar sign.
database: {password: from-the-pillar}

password: &password
  keystone.auth_url: $auth_url
  keystone.user: $username
  keystone.password: $password
  keystone.tenant: $project_name
<<: *password

project_by_id: {<<: *password, keystone.tenant: wrong, keystone.tenant_id: "$project_id"}
token: {keystone.auth_url: "$auth_url", keystone.token: "$token"}
credential_by_id:
  keystone.auth_url: $auth_url
  keystone.application_credential_id: "$credential_id"
  keystone.application_credential_secret: $credential_secret
credential_by_name:
  keystone.auth_url: $auth_url
  keystone.user: $username
  keystone.application_credential_name: $credential_name
  keystone.application_credential_secret: $credential_secret
certificate: {<<: *password, keystone.cert: "$cert", keystone.key: "$key"}

wrong_auth_type: {<<: *password, keystone.auth_type: wrong}
wrong_user_domain: {<<: *password, keystone.user_domain_name: wrong}
wrong_project_domain: {<<: *password, keystone.project_domain_name: wrong}
wrong_region: {<<: *password, keystone.region_name: wrong}
wrong_interface: {<<: *password, keystone.interface: wrong}
wrong_insecure: {<<: *password, keystone.insecure: wrong}
wrong_verify_ssl: {<<: *password, keystone.verify_ssl: wrong}
wrong_cacert: {<<: *password, keystone.cacert: wrong}
wrong_cert: {<<: *password, keystone.cert: wrong}
wrong_token_cache: {<<: *password, keystone.token_cache: wrong}
