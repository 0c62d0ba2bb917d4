# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
from ..plugin_utils.inventory import TenonInventory

DOCUMENTATION = r"""
name: heat
short_description: The servers of OpenStack Heat stacks
description: Gives the servers of the stacks that match every filter, at every depth, in the groups C(stack_STACK), C(group_STACK_PATH) and C(tag_TAG). Each host has C(ansible_host) and the mapping C(heat). The file's name must end in C(heat.yaml) or C(heat.yml).
author: The Tenon authors
extends_documentation_fragment:
  - constructed
  - inventory_cache
options:
  plugin:
    description: The name of this plugin.
    required: true
  name:
    description: The stack's name or id, or a pattern for names, with C(*), C(?) and C([...]).
    type: str
  tags:
    description: Tags that a stack must all have.
    type: list
    elements: str
  hostnames:
    description: 'What names a host: its server''s name, its stack and path as in C(web.workers.0), or its id. Servers of one name go by their paths.'
    type: str
    default: name
    choices:
      - name
      - path
      - id
  address:
    description: Which kind of address C(ansible_host) prefers.
    type: str
    default: floating
    choices:
      - floating
      - fixed
  network:
    description: The name of the network whose address C(ansible_host) prefers.
    type: str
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
plugin: tenon.cloud.heat
cloud: lab
tags: [production]
keyed_groups:
  - {key: heat.zone, prefix: zone}
"""


class InventoryModule(TenonInventory):
    NAME = "tenon.cloud.heat"
