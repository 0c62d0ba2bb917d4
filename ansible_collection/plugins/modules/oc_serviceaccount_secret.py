# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: oc_serviceaccount_secret
short_description: Link a secret to a Kubernetes or OpenShift service account
description:
  - Adds a secret to those that a service account's pods may mount, or pull images with, or removes it. The account's other secrets are left alone, and the secret need not exist yet.
  - Takes the place of openshift-ansible's C(oc_serviceaccount_secret).
author: The Tenon authors
attributes:
  check_mode:
    description: Says what would change, and changes nothing.
    support: full
  diff_mode:
    description: Shows what differs, with secrets masked.
    support: full
options:
  service_account:
    description: The service account's name. Required.
    type: str
  namespace:
    description: The namespace of the account and the secret.
    type: str
    required: true
  secret:
    description: 'The secret''s name. Required, except with C(state: list).'
    type: str
  for:
    description: What the link is for. Only the lists named here are added to, or removed from.
    type: list
    elements: str
    default:
      - mount
    choices:
      - mount
      - pull
  state:
    description: Whether the link should exist, or C(list) to read the account's links.
    type: str
    default: present
    choices:
      - present
      - absent
      - list
  kubeconfig:
    description: 'A kubeconfig: its path, several paths with C(:) between, or its content as a mapping. By default C(/etc/origin/master/admin.kubeconfig) if it exists, else C(KUBECONFIG) or C(~/.kube/config), else the pod''s service account.'
    type: raw
  context:
    description: The kubeconfig's context to use, instead of its current one.
    type: str
  host:
    description: The API server's URL. With credentials beside it, no kubeconfig is read.
    type: str
  api_key:
    description: A token to sign in with.
    type: str
  username:
    description: A user for HTTP's basic authentication.
    type: str
  password:
    description: That user's password.
    type: str
  ca_cert:
    description: A PEM file of the authorities to trust.
    type: str
    aliases:
      - ssl_ca_cert
  client_cert:
    description: A PEM file with a certificate to sign in with.
    type: str
    aliases:
      - cert_file
  client_key:
    description: A PEM file with its key, unless C(client_cert) holds it.
    type: str
    aliases:
      - key_file
  validate_certs:
    description: Whether to check the server's certificate. By default the kubeconfig's setting, or else true.
    type: bool
    aliases:
      - verify_ssl
  proxy:
    description: The URL of a proxy to connect through.
    type: str
  no_proxy:
    description: Hosts, domains and networks to reach without a proxy, with commas between.
    type: str
  proxy_headers:
    description: Headers for the proxy.
    type: dict
    suboptions:
      proxy_basic_auth:
        description: C(USER:PASSWORD) for C(proxy).
        type: str
  impersonate_user:
    description: A user to act as.
    type: str
  impersonate_groups:
    description: That user's groups.
    type: list
    elements: str
  persist_config:
    description: Whether to save the C(oidc) auth provider's refreshed tokens in the kubeconfig, as kubectl does. By default they are saved, and a token is not refreshed where they cannot be.
    type: bool
  api_timeout:
    description: Seconds to wait for the answer to one request.
    type: float
  debug:
    description: List the requests, without their bodies, in C(module_results.requests).
    type: bool
    default: false
  files_from:
    description: Where the task's paths are read, in Ansible. The controller's are found as C(copy) finds them, and a vault among them is decrypted in memory.
    type: str
    default: target
    choices:
      - target
      - controller
"""

EXAMPLES = r"""
- name: Let the builder pull images with a secret, and mount it
  tenon.cloud.oc_serviceaccount_secret:
    service_account: example-builder
    namespace: default
    secret: example-registry
    for: [pull, mount]
"""

RETURN = r"""
module_results:
  description: C(server), C(exists) (of the account), C(returncode), C(cmd), C(results) (its C(secrets)) and C(image_pull_secrets).
  returned: once the cluster has answered
  type: dict
state:
  description: The task's C(state).
  returned: always
  type: str
"""
