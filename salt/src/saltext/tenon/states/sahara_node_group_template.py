# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's sahara_node_group_template functions."""

from typing import Any

from saltext.tenon.utils import bridge


def mod_init(low: Any) -> bool:
    """Note a state's slots before Salt fills them. False has Salt call this for every state."""
    bridge.note_slots(globals(), low)
    return False


def mod_watch(name: Any = None, sfun: str = "", **kwargs: Any) -> Any:
    """Run the state again, for watch and listen."""
    return globals()[sfun](name, **kwargs)


def present(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a node group template exists as described.

    name
        The template's name: up to 50 letters, digits, - and dots, as in a host's name. Required.

    plugin
        The plugin. It cannot be changed. Also called ``plugin_name``.

    plugin_version
        The plugin's version. It cannot be changed.

    description
        What the template is for.

    is_public
        Whether other projects can use it.

    is_protected
        Whether it is locked. Only a task that sets this to false changes or deletes a locked one.

    flavor
        The servers' flavor, by name or id. Also called ``flavor_id``.

    node_processes
        The processes that each server runs.

    node_configs
        Settings, by service and then by name.

    floating_ip_pool
        The network of floating addresses, by name or id.

    security_groups
        Security groups, by name or id.

    auto_security_group
        Whether Sahara makes a security group. True for a new node group template unless given.

    image_id
        The id of a registered image.

    availability_zone
        The servers' availability zone.

    is_proxy_gateway
        Whether Sahara reaches the other servers through these.

    volumes_per_node
        How many volumes each server gets.

    volumes_size
        Each volume's size in GB.

    volume_type
        The volumes' type.

    volumes_availability_zone
        The volumes' availability zone.

    volume_mount_prefix
        Where the volumes are mounted.

    volume_local_to_instance
        Whether volumes are on their server's host.

    auto_config
        Whether the plugin works out settings. True for a new template unless given. Also called ``use_autoconfig``.

    shares
        Manila shares to mount, each with ``id`` and optionally ``path`` and ``access_level``.

    boot_from_volume
        Whether servers boot from a volume. This and the next three need API v2.

    boot_volume_type
        The boot volume's type.

    boot_volume_availability_zone
        The boot volume's availability zone.

    boot_volume_local_to_instance
        Whether the boot volume is on its server's host.

    cloud
        The name of a cloud in clouds.yaml, or a whole cloud as a mapping.

    auth
        Credentials, as under ``auth`` in clouds.yaml. Passwords, tokens and secrets in it are masked.

    auth_type
        ``password``, ``token``, ``v3applicationcredential``, ``v3oidcpassword``, ``v3oidcclientcredentials`` or ``v3oidcaccesstoken``. By default, whichever of the first three the credentials suit.

    region_name
        The region to use.

    interface
        Which of a service's endpoints to use. By default the cloud's own setting, or else ``public``. One of ``public``, ``internal``, ``admin``. Also called ``endpoint_type``.

    validate_certs
        Whether to check the servers' certificates. By default the cloud's own setting, or else true. Also called ``verify``.

    ca_cert
        A PEM file of the authorities to trust. Also called ``cacert``.

    client_cert
        A PEM file with the client's certificate. Also called ``cert``.

    client_key
        A PEM file with the client's key, unless ``client_cert`` holds it. Also called ``key``.

    api_timeout
        Seconds to wait for the answer to one request.

    token_cache
        Keep the token and the catalog for later tasks, encrypted, in a private folder of the user's. Stacks' ids are kept there too. By default the cloud's own setting, or else true.

    sdk_log_path
        Ignored, with a warning: Tenon does not use openstacksdk.

    sdk_log_level
        Ignored, with a warning: Tenon does not use openstacksdk. One of ``INFO``, ``DEBUG``.

    renderer
        Render each file that an option names, in memory. The files that a template names in turn are not rendered. One of ``jinja``.

    template_context
        Variables for ``renderer``, besides ``pillar``, ``grains``, ``salt`` and the rest of Salt's own.

    profile
        The key of the minion's configuration or pillar that holds the ``keystone.*`` settings to use.
    """
    return bridge.call(globals(), "sahara_node_group_template.present", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def absent(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a node group template does not exist.

    name
        The template's name: up to 50 letters, digits, - and dots, as in a host's name. Required.

    plugin
        The plugin. It cannot be changed. Also called ``plugin_name``.

    plugin_version
        The plugin's version. It cannot be changed.

    description
        What the template is for.

    is_public
        Whether other projects can use it.

    is_protected
        Whether it is locked. Only a task that sets this to false changes or deletes a locked one.

    flavor
        The servers' flavor, by name or id. Also called ``flavor_id``.

    node_processes
        The processes that each server runs.

    node_configs
        Settings, by service and then by name.

    floating_ip_pool
        The network of floating addresses, by name or id.

    security_groups
        Security groups, by name or id.

    auto_security_group
        Whether Sahara makes a security group. True for a new node group template unless given.

    image_id
        The id of a registered image.

    availability_zone
        The servers' availability zone.

    is_proxy_gateway
        Whether Sahara reaches the other servers through these.

    volumes_per_node
        How many volumes each server gets.

    volumes_size
        Each volume's size in GB.

    volume_type
        The volumes' type.

    volumes_availability_zone
        The volumes' availability zone.

    volume_mount_prefix
        Where the volumes are mounted.

    volume_local_to_instance
        Whether volumes are on their server's host.

    auto_config
        Whether the plugin works out settings. True for a new template unless given. Also called ``use_autoconfig``.

    shares
        Manila shares to mount, each with ``id`` and optionally ``path`` and ``access_level``.

    boot_from_volume
        Whether servers boot from a volume. This and the next three need API v2.

    boot_volume_type
        The boot volume's type.

    boot_volume_availability_zone
        The boot volume's availability zone.

    boot_volume_local_to_instance
        Whether the boot volume is on its server's host.

    cloud
        The name of a cloud in clouds.yaml, or a whole cloud as a mapping.

    auth
        Credentials, as under ``auth`` in clouds.yaml. Passwords, tokens and secrets in it are masked.

    auth_type
        ``password``, ``token``, ``v3applicationcredential``, ``v3oidcpassword``, ``v3oidcclientcredentials`` or ``v3oidcaccesstoken``. By default, whichever of the first three the credentials suit.

    region_name
        The region to use.

    interface
        Which of a service's endpoints to use. By default the cloud's own setting, or else ``public``. One of ``public``, ``internal``, ``admin``. Also called ``endpoint_type``.

    validate_certs
        Whether to check the servers' certificates. By default the cloud's own setting, or else true. Also called ``verify``.

    ca_cert
        A PEM file of the authorities to trust. Also called ``cacert``.

    client_cert
        A PEM file with the client's certificate. Also called ``cert``.

    client_key
        A PEM file with the client's key, unless ``client_cert`` holds it. Also called ``key``.

    api_timeout
        Seconds to wait for the answer to one request.

    token_cache
        Keep the token and the catalog for later tasks, encrypted, in a private folder of the user's. Stacks' ids are kept there too. By default the cloud's own setting, or else true.

    sdk_log_path
        Ignored, with a warning: Tenon does not use openstacksdk.

    sdk_log_level
        Ignored, with a warning: Tenon does not use openstacksdk. One of ``INFO``, ``DEBUG``.

    renderer
        Render each file that an option names, in memory. The files that a template names in turn are not rendered. One of ``jinja``.

    template_context
        Variables for ``renderer``, besides ``pillar``, ``grains``, ``salt`` and the rest of Salt's own.

    profile
        The key of the minion's configuration or pillar that holds the ``keystone.*`` settings to use.
    """
    return bridge.call(globals(), "sahara_node_group_template.absent", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")
