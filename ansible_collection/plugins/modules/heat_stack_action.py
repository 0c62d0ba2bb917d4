# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: heat_stack_action
short_description: Suspend, resume, check or cancel an OpenStack Heat stack, replace its resources, or clear its hooks
description:
  - Acts on a stack without changing its template or parameters. C(check) and C(replace) write on every run, and the others only if there is something to do.
  - Takes the place of the C(openstack stack) commands C(suspend), C(resume), C(check), C(cancel), C(resource mark unhealthy) and C(hook clear).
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
    description: The stack's name or id.
    type: str
    required: true
  action:
    description: What to do.
    type: str
    required: true
    choices:
      - suspend
      - resume
      - check
      - cancel
      - replace
      - mark_healthy
      - clear_hook
  resources:
    description: 'Resources by their paths, as in a plan: C(web/0/server). C(replace) needs some. For C(mark_healthy) and C(clear_hook), omitted means all.'
    type: list
    elements: str
  hook:
    description: For C(clear_hook), the kind of hook. Omitted, any.
    type: str
    choices:
      - pre-create
      - post-create
      - pre-update
      - post-update
      - pre-delete
      - post-delete
  rollback:
    description: For C(cancel), whether Heat undoes the update. Omitted, it does. A create is never undone.
    type: bool
  on_busy:
    description: What to do if someone else's action is running. C(cancel) and C(clear_hook) are for such an action.
    type: str
    default: wait
    choices:
      - wait
      - fail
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
  wait:
    description: Wait for Heat to finish or, after C(clear_hook), to reach another hook.
    type: bool
    default: true
  timeout:
    description: How many seconds to wait. Heat's own limit stays as the stack has it.
    type: int
    default: 3600
    aliases:
      - wait_timeout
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
- name: Make a stack to act on
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-keys
    template:
      heat_template_version: "2018-08-31"
      resources:
        key: {type: "OS::Heat::RandomString"}

- name: Replace its key
  tenon.cloud.heat_stack_action:
    cloud: lab
    name: example-keys
    action: replace
    resources: [key]
    prevent: [delete]
"""

RETURN = r"""
stack:
  description: The stack afterwards, as C(heat_stack) returns it.
  returned: once Heat has answered
  type: dict
outputs:
  description: Its outputs, by name.
  returned: once Heat has answered
  type: dict
plan:
  description: Its C(action) and C(resources), as C(heat_stack) returns them.
  returned: once the action is planned
  type: dict
hooks:
  description: The C(resource) and the C(hook) at which the stack waits afterwards.
  returned: for `clear_hook`
  type: list
"""
