# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: oc_configmap
short_description: Manage a Kubernetes or OpenShift config map
description:
  - The config map ends with exactly the keys given. With no source, an existing one keeps its data. What is not UTF-8 goes in C(binaryData).
  - Takes the place of openshift-ansible's C(oc_configmap).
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
    description: 'The object''s name. With C(state: list) it may be omitted, to list the namespace.'
    type: str
  namespace:
    description: The object's namespace, whatever the context's is.
    type: str
    default: default
  state:
    description: Whether the object should exist, or C(list) to read it.
    type: str
    default: present
    choices:
      - present
      - absent
      - list
  from_literal:
    description: Keys and their text.
    type: dict
    aliases:
      - data
  from_file:
    description: Keys and the files that they hold.
    type: dict
  append:
    description: Keep the keys that the task does not give.
    type: bool
    default: false
  labels:
    description: Labels to set. Those not named here are left alone; a null value removes one.
    type: dict
  annotations:
    description: Annotations to set. Those not named here are left alone; a null value removes one.
    type: dict
  immutable:
    description: Whether the data is locked. Omitted, it stays as it is.
    type: bool
  force:
    description: 'Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one.'
    type: bool
    default: false
  kubeconfig:
    description: The path of a kubeconfig. By default C(/etc/origin/master/admin.kubeconfig) if it exists, else C(KUBECONFIG) or C(~/.kube/config), else the pod's service account.
    type: str
  context:
    description: The kubeconfig's context to use, instead of its current one.
    type: str
  api_timeout:
    description: Seconds to wait for the answer to one request.
    type: float
  debug:
    description: List the requests, without their bodies, in C(module_results.requests).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Set one key, and leave the others alone
  tenon.cloud.oc_configmap:
    name: example-settings
    from_literal: {level: debug}
    append: true
"""

RETURN = r"""
module_results:
  description: 'C(server), C(exists), C(data_keys), C(returncode), C(cmd), and C(results): a list of the one config map.'
  returned: once the cluster has answered
  type: dict
state:
  description: The task's C(state).
  returned: always
  type: str
"""
