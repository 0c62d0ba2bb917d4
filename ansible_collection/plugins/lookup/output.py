# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
from ..plugin_utils.lookup import TenonLookup

DOCUMENTATION = r"""
name: output
short_description: Read an output of an OpenStack Heat stack
description:
  - Reads what Heat holds now, in check mode too. It fails if there is no such stack or output.
  - The options C(name) and C(output) may be given in that order, without their names.
author: The Tenon authors
options:
  name:
    description: The stack's name or id.
    type: str
    required: true
  output:
    description: The output's name. Omitted, the result is a mapping of all of them.
    type: str
  timeout:
    description: How many seconds to wait for an action that is running on the stack.
    type: int
    default: 3600
  cloud:
    description: The name of a cloud in clouds.yaml, or a whole cloud as a mapping.
    type: raw
  auth:
    description: Credentials, as under C(auth) in clouds.yaml. Passwords, tokens and secrets in it are masked.
    type: dict
  auth_type:
    description: C(password), C(token), C(v3applicationcredential), C(v3oidcpassword), C(v3oidcclientcredentials) or C(v3oidcaccesstoken). By default, whichever of the first three the credentials suit.
    type: str
  region_name:
    description: The region to use.
    type: str
  interface:
    description: Which of a service's endpoints to use. By default the cloud's own setting, or else C(public).
    type: str
    choices:
      - public
      - internal
      - admin
    aliases:
      - endpoint_type
  validate_certs:
    description: Whether to check the servers' certificates. By default the cloud's own setting, or else true.
    type: bool
    aliases:
      - verify
  ca_cert:
    description: A PEM file of the authorities to trust.
    type: str
    aliases:
      - cacert
  client_cert:
    description: A PEM file with the client's certificate.
    type: str
    aliases:
      - cert
  client_key:
    description: A PEM file with the client's key, unless C(client_cert) holds it.
    type: str
    aliases:
      - key
  api_timeout:
    description: Seconds to wait for the answer to one request.
    type: float
  token_cache:
    description: Keep the token and the catalog for later tasks, encrypted, in a private folder of the user's. Stacks' ids are kept there too. By default the cloud's own setting, or else true.
    type: bool
  sdk_log_path:
    description: 'Ignored, with a warning: Tenon does not use openstacksdk.'
    type: str
  sdk_log_level:
    description: 'Ignored, with a warning: Tenon does not use openstacksdk.'
    type: str
    choices:
      - INFO
      - DEBUG
"""

EXAMPLES = r"""
- name: Read an output of an OpenStack Heat stack
  ansible.builtin.debug:
    msg: '{{ lookup(''tenon.cloud.output'', ''network'', ''subnet_id'', cloud=''lab'') }}'
"""

RETURN = r"""
_raw:
  description: A list with the one value.
  type: list
  elements: raw
"""


class LookupModule(TenonLookup):
    NAME = "output"
