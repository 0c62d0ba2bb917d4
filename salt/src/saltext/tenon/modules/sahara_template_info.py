# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's sahara_template_info functions."""

from typing import Any

from saltext.tenon.utils import bridge


def list(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Return the results above.

    name
        Only the templates of this name.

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

    profile
        The key of the minion's configuration or pillar that holds the ``keystone.*`` settings to use.

    CLI Example:

    .. code-block:: bash

        salt-call sahara_template_info.list
    """
    return bridge.call(globals(), "sahara_template_info.list", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")
