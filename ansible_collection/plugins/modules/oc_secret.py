# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: oc_secret
short_description: Manage a Kubernetes or OpenShift secret
description:
  - 'The secret ends with exactly the keys that the sources give, byte for byte. With no source, an existing secret keeps its data. Only C(state: list) returns values.'
  - Takes the place of openshift-ansible's C(oc_secret), and needs neither C(oc) nor Python.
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
    description: 'The object''s name. It may be omitted, or be C(*), with C(state: list), and with C(state: absent) and C(label_selector).'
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
  data:
    description: Keys and their text, stored as given.
    type: dict
  data_base64:
    description: Keys and their bytes in base64.
    type: dict
  files:
    description: Files to store, each under one key.
    type: list
    elements: raw
    suboptions:
      name:
        description: The key. By default the file's own name.
        type: str
      path:
        description: The file.
        type: str
        required: true
  contents:
    description: Texts to store, each under one key.
    type: list
    elements: dict
    suboptions:
      path:
        description: A path whose last part is the key. No file is written.
        type: str
        required: true
      data:
        description: The text.
        type: raw
  from_dir:
    description: A folder whose plain files are stored under their names.
    type: str
  from_env_file:
    description: A file of C(KEY=VALUE) lines, read as kubectl reads it.
    type: str
  docker_registry:
    description: Credentials for pulling images from one registry or several, stored as C(.dockerconfigjson).
    type: list
    elements: dict
    suboptions:
      server:
        description: The registry's host.
        type: str
        required: true
      username:
        description: The user.
        type: str
        required: true
        aliases:
          - user
      password:
        description: The password or token.
        type: raw
        required: true
      email:
        description: The user's address.
        type: str
  tls:
    description: A certificate and its key, stored as C(tls.crt) and C(tls.key). They must match.
    type: dict
    suboptions:
      cert:
        description: The certificate, and then any chain, as PEM text.
        type: str
      key:
        description: The private key as PEM text, not encrypted.
        type: str
      cert_file:
        description: A file in place of C(cert).
        type: str
      key_file:
        description: A file in place of C(key).
        type: str
  generate:
    description: Keys that get a random value if they are missing, and are then left alone until their C(version) changes.
    type: dict
    suboptions:
      length:
        description: How many characters, up to 4096.
        type: int
        default: 32
      characters:
        description: The characters to draw from. Letters and digits may be given as ranges.
        type: str
        default: a-zA-Z0-9
      version:
        description: Any text. The key gets a new value when this differs from the last run's, which counts as 1 if it had none. A lower whole number changes nothing.
        type: str
  type:
    description: The secret's type. Omitted, an existing secret keeps its own; a new one is C(Opaque), unless C(tls), C(docker_registry), C(copy_from) or a lone C(.dockercfg) or C(.dockerconfigjson) key says otherwise. Only a secret of this type is listed or deleted.
    type: str
  decode:
    description: 'With C(state: list), also return the values as text, in C(decoded).'
    type: bool
    default: false
  delete_after:
    description: 'Remove the files of C(files), C(from_env_file) and C(tls) after a real run that succeeds. Each must be the absolute path of a plain file. With C(files_from: controller), none is removed.'
    type: bool
    default: false
  copy_from:
    description: Another object of the kind, whose keys are copied on every run. Other sources win over it.
    type: dict
    suboptions:
      namespace:
        description: Its namespace. By default that of the copy.
        type: str
      name:
        description: Its name. By default that of the copy.
        type: str
  append:
    description: Keep the keys that the task does not give.
    type: bool
    default: false
  remove_keys:
    description: Keys that the object must not have. With no source, the others are kept.
    type: list
    elements: str
  labels:
    description: Labels to set. Those not named here are left alone; a null value removes one. Only an object that has them is listed or deleted.
    type: dict
  annotations:
    description: Annotations to set. Those not named here are left alone; a null value removes one.
    type: dict
  label_selector:
    description: 'With C(state: list) or C(absent), select by labels, as kubectl''s C(-l) does: C(app=shop,tier!=test). A list of those must all match.'
    type: raw
    aliases:
      - label_selectors
  immutable:
    description: Whether the data is locked. Omitted, it stays as it is.
    type: bool
  force:
    description: 'Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one.'
    type: bool
    default: false
  create_namespace:
    description: Create the namespace if it does not exist.
    type: bool
    default: false
  restart:
    description: 'Workloads in the namespace to roll when the data has changed: C(deployment/NAME), C(statefulset/NAME) or C(daemonset/NAME).'
    type: list
    elements: str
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
  debug:
    description: List the requests, without their bodies, in C(module_results.requests).
    type: bool
    default: false
  files_from:
    description: Where the task's paths are read, in Ansible. The controller's are found as C(copy) finds them, and a vault among them is decrypted in memory.
    type: str
    default: target
    choices:
      - target
      - controller
"""

EXAMPLES = r"""
- name: Keep a user name, and a password that is made once
  tenon.cloud.oc_secret:
    name: example-database
    data:
      username: shop
    generate:
      password: {length: 24}
    labels: {app: shop}

- name: Read the password
  tenon.cloud.oc_secret:
    name: example-database
    state: list
    decode: true
  register: database
  no_log: true

- name: Use it for a registry too
  tenon.cloud.oc_secret:
    name: example-registry
    docker_registry:
      server: registry.example.org
      username: shop
      password: "{{ database.module_results.decoded.password }}"

- name: Delete the first
  tenon.cloud.oc_secret:
    name: example-database
    state: absent
"""

RETURN = r"""
module_results:
  description: 'C(server), C(exists), C(data_keys), C(decoded), C(returncode), C(cmd), and C(results): a list of the one secret, which has its C(data) only with C(state: list), and is C({}) if there is none.'
  returned: once the cluster has answered
  type: dict
restarts:
  description: Those workloads, as C(KIND/NAME).
  returned: if `restart` restarts any workload, or would
  type: list
state:
  description: The task's C(state).
  returned: always
  type: str
"""
