# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: heat_structured_deployment
short_description: Deploy a structured config to servers through Heat
description:
  - Hands a config, with its inputs filled in, to the agent on each server, and waits for their answers. Check mode and the diff show the config that each server would get.
  - Takes the place of C(OS::Heat::StructuredDeployment) and its group. The deployment is kept as a stack of its name.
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
    description: The deployment's name, and its stack's. A server applies its configs in the order of these names.
    type: str
    required: true
  state:
    description: Whether the deployment should exist.
    type: str
    default: present
    choices:
      - present
      - absent
  config:
    description: The name or id of a config, or its definition. The deployment keeps a copy of its own.
    type: raw
    suboptions:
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
  server:
    description: The id of the one server.
    type: str
  servers:
    description: 'A mapping of labels to servers'' ids, or a list of ids, which are then their own labels. With C(state: absent), naming only some of the deployment''s servers is an error.'
    type: raw
  input_values:
    description: The inputs' values.
    type: dict
  secret_inputs:
    description: The inputs whose values are masked in all output, and hidden in the stack.
    type: list
    elements: str
  input_key:
    description: The key that marks a place for an input's value in the config.
    type: str
    default: get_input
  input_values_validate:
    description: 'What an input that is neither declared nor given means: null, or an error before anything is written.'
    type: str
    default: LAX
    choices:
      - LAX
      - STRICT
  actions:
    description: The occasions on which servers apply the config.
    type: list
    elements: str
    default:
      - CREATE
      - UPDATE
    choices:
      - CREATE
      - UPDATE
      - DELETE
      - SUSPEND
      - RESUME
  signal_transport:
    description: How servers answer. Omitted, it is the cloud's default.
    type: str
    choices:
      - CFN_SIGNAL
      - TEMP_URL_SIGNAL
      - HEAT_SIGNAL
      - ZAQAR_SIGNAL
      - NO_SIGNAL
  batch_size:
    description: How many servers at a time, in the order given. Omitted, all at once.
    type: int
  batch_pause:
    description: Seconds between two batches.
    type: float
  wait:
    description: Wait for the servers. If not, the same task run with C(wait) joins in later.
    type: bool
    default: true
  timeout:
    description: How many seconds to wait for all the servers. From 60 on it is also Heat's limit for them.
    type: int
    default: 3600
  wait_timeout:
    description: How many seconds to wait, in place of C(timeout), which then is only Heat's limit.
    type: int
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
- name: Roll a stored config through the web servers, one at a time
  tenon.cloud.heat_structured_deployment:
    cloud: lab
    name: example-app
    config: example-app
    servers:
      web1: 7e1d0c52-0b1f-4a43-9a51-5d3c1f6a0001
      web2: 7e1d0c52-0b1f-4a43-9a51-5d3c1f6a0002
    input_values: {port: 8080, password: from-the-vault}
    secret_inputs: [password]
    input_values_validate: STRICT
    batch_size: 1
    signal_transport: NO_SIGNAL

- name: Withdraw it
  tenon.cloud.heat_structured_deployment:
    cloud: lab
    name: example-app
    state: absent
"""

RETURN = r"""
servers:
  description: By label, each deployed server's C(server), C(status), C(deploy_status_code), C(deploy_stdout), C(deploy_stderr) and C(outputs).
  returned: always
  type: dict
"""
