# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: heat_structured_config
short_description: Keep a structured software config in Heat, under a name
description:
  - Heat's configs are immutable, and their names are not unique. So equal content is no change, and new content makes a new config and removes the one that it supersedes. Configs that Tenon did not make are left alone.
  - Takes the place of an C(OS::Heat::StructuredConfig) in a template.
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
    description: The config's name.
    type: str
    required: true
  state:
    description: Whether the config should exist.
    type: str
    default: present
    choices:
      - present
      - absent
  group:
    description: The hook on the server that applies the config.
    type: str
    default: Heat::Ungrouped
  config:
    description: 'The content: a mapping, or a YAML or JSON file that holds one.'
    type: raw
  inputs:
    description: The inputs that it declares, each a name or a mapping.
    type: list
    elements: raw
    suboptions:
      name:
        description: Its name.
        type: str
        required: true
      type:
        description: Its type.
        type: str
        default: String
        choices:
          - String
          - Number
          - CommaDelimitedList
          - Json
          - Boolean
      description:
        description: What it is for.
        type: str
      default:
        description: Its value when a deployment gives none.
        type: raw
      replace_on_change:
        description: Deploy afresh, as C(CREATE), when its value changes.
        type: bool
  outputs:
    description: The outputs that a server may send back, each a name or a mapping.
    type: list
    elements: raw
    suboptions:
      name:
        description: Its name.
        type: str
        required: true
      type:
        description: Its type.
        type: str
        default: String
        choices:
          - String
          - Number
          - CommaDelimitedList
          - Json
          - Boolean
      description:
        description: What it is for.
        type: str
      error_output:
        description: Fail the deployment if it is sent.
        type: bool
  options:
    description: Settings for the hook.
    type: dict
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
- name: Keep a config for the json-file hook
  tenon.cloud.heat_structured_config:
    cloud: lab
    name: example-app
    group: json-file
    inputs:
      - {name: port, type: Number, default: 80}
      - password
    config:
      /etc/app.json:
        port: {get_input: port}
        password: {get_input: password}
"""

RETURN = r"""
id:
  description: The config's id, or null while there is none with this content.
  returned: always
  type: str
"""
