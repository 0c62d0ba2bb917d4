# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's heat_structured_config functions."""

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
    Ensure that a config exists as described.

    name
        The config's name. Required.

    group
        The hook on the server that applies the config. Default: ``Heat::Ungrouped``.

    config
        The content: a mapping, or a YAML or JSON file that holds one.

    inputs
        The inputs that it declares, each a name or a mapping.

    outputs
        The outputs that a server may send back, each a name or a mapping.

    options
        Settings for the hook.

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
    return bridge.call(globals(), "heat_structured_config.present", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def absent(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a config does not exist.

    name
        The config's name. Required.

    group
        The hook on the server that applies the config. Default: ``Heat::Ungrouped``.

    config
        The content: a mapping, or a YAML or JSON file that holds one.

    inputs
        The inputs that it declares, each a name or a mapping.

    outputs
        The outputs that a server may send back, each a name or a mapping.

    options
        Settings for the hook.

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
    return bridge.call(globals(), "heat_structured_config.absent", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")
