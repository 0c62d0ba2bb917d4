# Generated from the modules' declarations by `make docs`. Do not edit.
# The module is a Go program, which the action plugin runs. This file is for ansible-doc.
# ruff: noqa: E501

DOCUMENTATION = r"""
module: sahara_cluster_template
short_description: Manage a Sahara cluster template
description:
  - An omitted option leaves its field alone, and an empty one clears it. Run it after the tasks for its node group templates.
  - Takes the place of puppet-sahara's C(sahara_cluster_template).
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
    description: 'The template''s name: up to 50 letters, digits, - and dots, as in a host''s name.'
    type: str
    required: true
  state:
    description: Whether the template should exist.
    type: str
    default: present
    choices:
      - present
      - absent
  node_groups:
    description: All the groups, in any order, each C(NAME:COUNT) or a mapping. A mapping's further fields override its template's. A new cluster template takes its plugin from them, unless it is given.
    type: list
    elements: raw
    suboptions:
      name:
        description: The group's name. By default its template's.
        type: str
      node_group_template:
        description: The name of one of the project's node group templates, or any id. By default C(name), unless C(flavor) and C(node_processes) describe a group that has no template.
        type: str
        aliases:
          - node_group_template_id
          - template
      count:
        description: How many servers.
        type: int
        required: true
      flavor:
        description: The servers' flavor, by name or id.
        type: str
        aliases:
          - flavor_id
      node_processes:
        description: The processes that each server runs.
        type: list
        elements: str
      node_configs:
        description: Settings, by service and then by name.
        type: dict
      floating_ip_pool:
        description: The network of floating addresses, by name or id.
        type: str
      security_groups:
        description: Security groups, by name or id.
        type: list
        elements: str
      auto_security_group:
        description: Whether Sahara makes a security group. True for a new node group template unless given.
        type: bool
      image_id:
        description: The id of a registered image.
        type: str
      availability_zone:
        description: The servers' availability zone.
        type: str
      is_proxy_gateway:
        description: Whether Sahara reaches the other servers through these.
        type: bool
      volumes_per_node:
        description: How many volumes each server gets.
        type: int
      volumes_size:
        description: Each volume's size in GB.
        type: int
      volume_type:
        description: The volumes' type.
        type: str
      volumes_availability_zone:
        description: The volumes' availability zone.
        type: str
      volume_mount_prefix:
        description: Where the volumes are mounted.
        type: str
      volume_local_to_instance:
        description: Whether volumes are on their server's host.
        type: bool
      auto_config:
        description: Whether the plugin works out settings. True for a new template unless given.
        type: bool
        aliases:
          - use_autoconfig
      shares:
        description: Manila shares to mount, each with C(id) and optionally C(path) and C(access_level).
        type: list
        elements: dict
  plugin:
    description: The plugin. It cannot be changed.
    type: str
    aliases:
      - plugin_name
  plugin_version:
    description: The plugin's version. It cannot be changed.
    type: str
  description:
    description: What the template is for.
    type: str
  is_public:
    description: Whether other projects can use it.
    type: bool
  is_protected:
    description: Whether it is locked. Only a task that sets this to false changes or deletes a locked one.
    type: bool
  auto_config:
    description: Whether the plugin works out settings. True for a new template unless given.
    type: bool
    aliases:
      - use_autoconfig
  cluster_configs:
    description: Settings for the whole cluster, by service and then by name.
    type: dict
  anti_affinity:
    description: The processes that must run on different hosts.
    type: list
    elements: str
  default_image_id:
    description: The id of a registered image.
    type: str
  neutron_management_network:
    description: The management network, by name or id.
    type: str
  domain_name:
    description: The domain of the servers' names.
    type: str
  shares:
    description: Manila shares to mount, each with C(id) and optionally C(path) and C(access_level).
    type: list
    elements: dict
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
- name: Describe a cluster
  tenon.cloud.sahara_cluster_template:
    cloud: lab
    name: example-hadoop
    node_groups:
      - example-worker:3
      - name: big
        node_group_template: example-worker
        count: 1
        flavor: m1.medium
"""

RETURN = r"""
id:
  description: The template's id, or null while there is none.
  returned: always
  type: str
"""
