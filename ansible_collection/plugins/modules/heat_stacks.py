# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: heat_stacks
short_description: Create, update or delete many OpenStack Heat stacks in their order
description:
  - Plans every stack, and writes only if every plan passes. It then deploys the stacks side by side, each after those that its C(parameters_from) and C(depends_on) name, and deletes them in reverse.
  - A failure stops the stacks that depend on it, and lets the others finish.
author: The Tenon authors
attributes:
  check_mode:
    description: Says what would change, and changes nothing.
    support: full
  diff_mode:
    description: Shows what differs, with secrets masked.
    support: full
options:
  stacks:
    description: 'The stacks. Each takes the options of C(heat_stack), which win over those given here, and C(depends_on): the names of other stacks in the list that must come first.'
    type: list
    elements: dict
    required: true
  concurrency:
    description: How many stacks are planned, or written, at a time.
    type: int
    default: 10
  prevent:
    description: 'Fail before any write if the plan would, or may, take one of these steps: C(replace), C(delete), C(disrupt) (downtime), or a mapping that narrows one down.'
    type: list
    elements: raw
    suboptions:
      action:
        description: The step to refuse. Omitted, C(replace) and C(delete).
        type: str
        choices:
          - replace
          - delete
          - disrupt
      name:
        description: A pattern for the resource's path, or for its own name. C(*) matches C(/) too.
        type: str
      type:
        description: A pattern for the resource's old or new type, as written or as a registry resolves it.
        type: str
      except:
        description: The steps that this rule lets through, by their exact names in the plan.
        type: list
        elements: str
  expect_plan:
    description: 'Write only what was reviewed: a C(plan.id), or a saved plan as a mapping, as JSON or as the path of its file. A stack that needs no write is ok.'
    type: raw
  state:
    description: Whether the stack should exist.
    type: str
    default: present
    choices:
      - present
      - absent
  drift:
    description: Compare the live resources with what the stack declares. C(fail) fails before any write if they differ, or cannot be read. C(repair) makes the harmless repairs, and reports the rest. A deletion does not look for drift.
    type: str
    default: ignore
    choices:
      - ignore
      - report
      - fail
      - repair
  repair_allow:
    description: 'What C(drift: repair) may do besides: C(remove) what was added, C(resize) a server, C(attach) or rewire ports, volumes and addresses, and C(recreate) what is missing, empty, in an update of the whole stack.'
    type: list
    elements: str
    choices:
      - remove
      - resize
      - attach
      - recreate
  hidden_parameters:
    description: Whether a new value for a hidden parameter is a change. Heat masks them, so C(compare) keeps salted digests with the stack.
    type: str
    default: compare
    choices:
      - compare
      - ignore
  on_failed:
    description: What to do with a stack that is found failed or rolled back. C(recreate) deletes only a stack that never completed, and updates any other.
    type: str
    default: update
    choices:
      - update
      - fail
      - recreate
  on_busy:
    description: What to do if someone else's action is running. With C(wait), an update waits for its end, and a deletion cuts it short.
    type: str
    default: wait
    choices:
      - wait
      - fail
  rollback:
    description: Whether Heat undoes a failed create or update. Omitted, it is off for a new stack and kept for an existing one.
    type: bool
  tags:
    description: The stack's tags, as a list or with commas between. Omitted, they are kept; empty, they are cleared.
    type: list
    elements: str
    aliases:
      - tag
  timeout:
    description: How many seconds to wait. From 60 on it is also Heat's limit for the action, rounded up to minutes.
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
- name: Deploy two stacks, of which one reads the other's output
  tenon.cloud.heat_stacks:
    cloud: lab
    prevent: [replace, delete]
    stacks:
      - name: example-keys
        template:
          heat_template_version: "2018-08-31"
          resources:
            key: {type: OS::Heat::RandomString}
          outputs:
            key: {value: {get_resource: key}}
      - name: example-service
        template:
          heat_template_version: "2018-08-31"
          parameters:
            key: {type: string, hidden: true}
        parameters_from:
          key: [example-keys, key]

- name: Delete them, the service first
  tenon.cloud.heat_stacks:
    cloud: lab
    state: absent
    stacks:
      - name: example-keys
      - name: example-service
        depends_on: [example-keys]
"""

RETURN = r"""
stacks:
  description: By name, what C(heat_stack) returns for each stack, with its own C(changed), C(failed), C(skipped) and C(msg).
  returned: unless the list itself is refused
  type: dict
plan:
  description: 'The plan before any write: its C(id) and C(action), all the C(resources) with each one''s C(stack), the C(outputs) that will or may change as C(STACK.OUTPUT), and each stack''s own plan under C(stacks).'
  returned: once the stacks have been planned
  type: dict
"""
