# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: heat_stack_info
short_description: Describe OpenStack Heat stacks
description:
  - Lists the stacks that match every filter given, with their outputs. No match is an empty list.
  - Takes the place of C(openstack.cloud.stack_info) and of the functions of Salt's C(heat) module that read.
author: The Tenon authors
attributes:
  check_mode:
    description: Says what would change, and changes nothing.
    support: full
  diff_mode:
    description: Shows what differs, with secrets masked.
    support: full
options:
  name:
    description: The stack's name or id, or a pattern for names, with C(*), C(?) and C([...]).
    type: str
  tags:
    description: Tags that a stack must all have.
    type: list
    elements: str
  status:
    description: 'A status such as C(CREATE_COMPLETE), or its end: C(COMPLETE), C(FAILED) or C(IN_PROGRESS).'
    type: str
  owner:
    description: The name or id of a stack whose nested stacks are wanted.
    type: str
    aliases:
      - owner_id
  project:
    description: The name or id of the project.
    type: str
    aliases:
      - project_id
  include:
    description: What else to return with each stack. Resources and events include those of nested stacks, each with its C(path). C(drift) is as C(heat_stack) returns it.
    type: list
    elements: str
    choices:
      - resources
      - events
      - template
      - environment
      - files
      - drift
  brief:
    description: Return only what Heat's list has, which takes one request for all the stacks. Their outputs and parameters are then null.
    type: bool
    default: false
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
  files_from:
    description: Where the task's paths are read, in Ansible. The controller's are found as C(copy) finds them, and a vault among them is decrypted in memory.
    type: str
    default: target
    choices:
      - target
      - controller
"""

EXAMPLES = r"""
- name: Find the stacks that have failed
  tenon.cloud.heat_stack_info:
    cloud: lab
    status: FAILED

- name: Read one stack with its resources and events
  tenon.cloud.heat_stack_info:
    cloud: lab
    name: example-web
    include: [resources, events]
"""

RETURN = r"""
stacks:
  description: 'The stacks, each with the keys that C(openstack.cloud.stack_info) returns and what C(include) names. One whose action is running has C(hooks): the C(resource) and the C(hook) at which it waits.'
  returned: always
  type: list
outputs:
  description: If exactly one stack matches, its outputs by name; else empty.
  returned: always
  type: dict
"""
