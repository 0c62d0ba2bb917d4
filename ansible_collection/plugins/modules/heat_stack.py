# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: heat_stack
short_description: Create, update or delete an OpenStack Heat stack
description:
  - Compares the template, files, environment and parameters that Heat has stored with those given, and writes only when they differ. A stack that fails or is rolled back fails the task.
  - Takes the place of C(openstack.cloud.stack) and of Salt's C(heat) state.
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
    description: The stack's name, or the id of an existing stack.
    type: str
    required: true
  state:
    description: Whether the stack should exist.
    type: str
    default: present
    choices:
      - present
      - absent
  template:
    description: 'A HOT or CloudFormation template in YAML or JSON: a path, a URL or a mapping. The files that it names are found relative to it.'
    type: raw
  template_content:
    description: The template as text, instead of C(template).
    type: str
  environment:
    description: Environments, each a path, a URL or a mapping. Later ones win, and mappings in them are merged.
    type: list
    elements: raw
  parameters:
    description: The template's parameters. They win over an environment's.
    type: dict
  parameters_from:
    description: 'Parameters whose values are other stacks'' outputs, each as C(PARAMETER: [STACK, OUTPUT]).'
    type: dict
  files:
    description: Files given as text, such as rendered nested templates, each under its path from the template's folder. They win over the disk.
    type: dict
  tags:
    description: The stack's tags, as a list or with commas between. Omitted, they are kept; empty, they are cleared.
    type: list
    elements: str
    aliases:
      - tag
  rollback:
    description: Whether Heat undoes a failed create or update. Omitted, it is off for a new stack and kept for an existing one.
    type: bool
  hidden_parameters:
    description: Whether a new value for a hidden parameter is a change. Heat masks them, so C(compare) keeps salted digests with the stack.
    type: str
    default: compare
    choices:
      - compare
      - ignore
  force:
    description: Update the stack even when nothing differs.
    type: bool
    default: false
  converge:
    description: 'Have Heat compare the real resources with the template in an update, on every run. That can harm a healthy stack: use C(drift) in its place.'
    type: bool
    default: false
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
  existing:
    description: Keep the stored template, environment and parameters, except for those given.
    type: bool
    default: false
  clear_parameters:
    description: With C(existing), the parameters that go back to their defaults.
    type: list
    elements: str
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
  wait:
    description: Wait for Heat to finish. If not, the same task run with C(wait) joins the action later.
    type: bool
    default: true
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
- name: Deploy a stack
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-web
    template:
      heat_template_version: "2018-08-31"
      parameters:
        greeting: {type: string}
      outputs:
        greeting: {value: {get_param: greeting}}
    parameters:
      greeting: hello
    tags: [web, staging]
  register: web

- name: Change one parameter, and keep everything else
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-web
    existing: true
    parameters:
      greeting: "{{ web.outputs.greeting }} again"

- name: Delete the stack
  tenon.cloud.heat_stack:
    cloud: lab
    name: example-web
    state: absent
"""

RETURN = r"""
stack:
  description: 'The stack, with the keys that C(openstack.cloud.stack) returns: C(id), C(name), C(status), C(status_reason), C(outputs), C(parameters), C(tags) and the rest.'
  returned: when the stack exists
  type: dict
outputs:
  description: 'Each output''s value by its name, never masked. In check mode it is the value after the write, or else the text C((known after apply: tenon STACK.OUTPUT)).'
  returned: with state present
  type: dict
plan:
  description: 'C(action) (C(none), C(create), C(update) or C(delete)) and C(resources): for each one that is touched, its C(name), C(type), C(possible) (each action that the step may turn out to be), C(action) (the worst of those: C(add), C(update), C(retain), C(replace) or C(delete)), C(certain), C(disrupts), C(because) and, if it may undo drift that the task found, C(overwrites). C(outputs) names the outputs that will or may change. C(id) is the plan''s fingerprint, and C(basis) is what C(expect_plan) compares.'
  returned: once signed in
  type: dict
drift:
  description: What was found before any write. C(as_declared) counts the resources that have not drifted, and C(resources) has each other's C(name), C(type), C(status) (C(modified), C(missing) or C(unchecked)) and C(differences), each with C(property), C(declared), C(live) and C(remedy). C(reason) says what was not checked.
  returned: if the task looks for drift
  type: dict
"""
