# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
from ..plugin_utils.lookup import TenonLookup

DOCUMENTATION = r"""
name: secret
short_description: Read one value of a Kubernetes or OpenShift secret
description:
  - Reads what the cluster holds now, in check mode too. It fails if there is no such secret or key.
  - The options C(name) and C(key) may be given in that order, without their names.
author: The Tenon authors
options:
  name:
    description: The secret's name.
    type: str
    required: true
  key:
    description: The key whose value is read.
    type: str
    required: true
  namespace:
    description: The object's namespace, whatever the context's is.
    type: str
    default: default
  encoding:
    description: The form of the result. Only UTF-8 can be text.
    type: str
    default: text
    choices:
      - text
      - base64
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
"""

EXAMPLES = r"""
- name: Read one value of a Kubernetes or OpenShift secret
  ansible.builtin.debug:
    msg: '{{ lookup(''tenon.cloud.secret'', ''database'', ''password'', namespace=''shop'') }}'
"""

RETURN = r"""
_raw:
  description: A list with the one value.
  type: list
  elements: raw
"""


class LookupModule(TenonLookup):
    NAME = "secret"
