# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: oc_secrets
short_description: Manage many Kubernetes or OpenShift secrets in many namespaces
description:
  - Reads each namespace with one list, plans every secret, and writes those that differ side by side. One secret's failure does not stop the others, but a refusal by C(prevent) stops them all.
  - With C(prune), it also deletes the secrets that it once wrote and that are no longer listed.
author: The Tenon authors
attributes:
  check_mode:
    description: Says what would change, and changes nothing.
    support: full
  diff_mode:
    description: Shows what differs, with secrets masked.
    support: full
options:
  secrets:
    description: 'The secrets. Each takes the options of C(oc_secret), which win over those given here, but not those that name the cluster. It also takes C(namespaces): a list, in place of C(namespace), that puts a secret in each. In Salt, each also takes C(data_pillar).'
    type: list
    elements: dict
    required: true
  prune:
    description: Stamp the listed secrets with an owner, and delete those with that stamp that are no longer listed.
    type: dict
    suboptions:
      owner:
        description: A name that only this list uses. It is stored in the label C(tenon.cloud/owner).
        type: str
        required: true
      namespaces:
        description: The namespaces in which to delete.
        type: list
        elements: str
        required: true
      allow_empty:
        description: Allow a C(secrets) with none that is to be present, which deletes all of the owner's.
        type: bool
        default: false
  concurrency:
    description: How many secrets are planned, or written, at a time.
    type: int
    default: 10
  namespace:
    description: The object's namespace, whatever the context's is.
    type: str
    default: default
  state:
    description: Whether the secrets should exist.
    type: str
    default: present
    choices:
      - present
      - absent
  create_namespace:
    description: Create the namespace if it does not exist.
    type: bool
    default: false
  force:
    description: 'Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one.'
    type: bool
    default: false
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
  files_from:
    description: Where the task's paths are read, in Ansible. The controller's are found as C(copy) finds them, and a vault among them is decrypted in memory.
    type: str
    default: target
    choices:
      - target
      - controller
"""

EXAMPLES = r"""
- name: Keep the shop's secrets, and delete those that are no longer listed
  tenon.cloud.oc_secrets:
    create_namespace: true
    secrets:
      - name: database
        namespace: example-shop
        data: {username: shop}
        generate:
          password: {length: 24, version: 1}
      - name: database
        namespaces: [example-billing, example-reports]
        copy_from: {namespace: example-shop}
    prune:
      owner: example
      namespaces: [example-shop, example-billing, example-reports]
"""

RETURN = r"""
secrets:
  description: By C(NAMESPACE/NAME), each secret's own C(changed), C(failed), C(skipped), C(msg), C(state) and C(data_keys). The pruned ones are among them.
  returned: unless the list itself is refused
  type: dict
plan:
  description: 'The plan before any write: its C(action), and under C(resources) a step for each secret that differs and each restart.'
  returned: once the secrets have been planned
  type: dict
"""
