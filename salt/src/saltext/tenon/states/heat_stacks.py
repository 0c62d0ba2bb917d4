# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's heat_stacks functions."""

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
    Ensure that each of many stacks exists as described.

    stacks
        The stacks. Each takes the options of ``heat_stack``, which win over those given here, and ``depends_on``: the names of other stacks in the list that must come first. Required.

    concurrency
        How many stacks are planned, or written, at a time. Default: ``10``.

    prevent
        Fail before any write if the plan would, or may, take one of these steps: ``replace``, ``delete``, ``disrupt`` (downtime), or a mapping that narrows one down.

    expect_plan
        Write only what was reviewed: a ``plan.id``, or a saved plan as a mapping, as JSON or as the path of its file. A stack that needs no write is ok.

    drift
        Compare the live resources with what the stack declares. ``fail`` fails before any write if they differ, or cannot be read. ``repair`` makes the harmless repairs, and reports the rest. A deletion does not look for drift. One of ``ignore``, ``report``, ``fail``, ``repair``. Default: ``ignore``.

    repair_allow
        What ``drift: repair`` may do besides: ``remove`` what was added, ``resize`` a server, ``attach`` or rewire ports, volumes and addresses, and ``recreate`` what is missing, empty, in an update of the whole stack. One of ``remove``, ``resize``, ``attach``, ``recreate``.

    hidden_parameters
        Whether a new value for a hidden parameter is a change. Heat masks them, so ``compare`` keeps salted digests with the stack. One of ``compare``, ``ignore``. Default: ``compare``.

    on_failed
        What to do with a stack that is found failed or rolled back. ``recreate`` deletes only a stack that never completed, and updates any other. One of ``update``, ``fail``, ``recreate``. Default: ``update``.

    on_busy
        What to do if someone else's action is running. With ``wait``, an update waits for its end, and a deletion cuts it short. One of ``wait``, ``fail``. Default: ``wait``.

    rollback
        Whether Heat undoes a failed create or update. Omitted, it is off for a new stack and kept for an existing one.

    tags
        The stack's tags, as a list or with commas between. Omitted, they are kept; empty, they are cleared. Also called ``tag``.

    timeout
        How many seconds to wait. From 60 on it is also Heat's limit for the action, rounded up to minutes. Default: ``3600``.

    wait_timeout
        How many seconds to wait, in place of ``timeout``, which then is only Heat's limit.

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

    name
        The state's name. It names no stack.

    profile
        The key of the minion's configuration or pillar that holds the ``keystone.*`` settings to use.
    """
    return bridge.call(globals(), "heat_stacks.present", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def absent(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that each of many stacks does not exist.

    stacks
        The stacks. Each takes the options of ``heat_stack``, which win over those given here, and ``depends_on``: the names of other stacks in the list that must come first. Required.

    concurrency
        How many stacks are planned, or written, at a time. Default: ``10``.

    prevent
        Fail before any write if the plan would, or may, take one of these steps: ``replace``, ``delete``, ``disrupt`` (downtime), or a mapping that narrows one down.

    expect_plan
        Write only what was reviewed: a ``plan.id``, or a saved plan as a mapping, as JSON or as the path of its file. A stack that needs no write is ok.

    drift
        Compare the live resources with what the stack declares. ``fail`` fails before any write if they differ, or cannot be read. ``repair`` makes the harmless repairs, and reports the rest. A deletion does not look for drift. One of ``ignore``, ``report``, ``fail``, ``repair``. Default: ``ignore``.

    repair_allow
        What ``drift: repair`` may do besides: ``remove`` what was added, ``resize`` a server, ``attach`` or rewire ports, volumes and addresses, and ``recreate`` what is missing, empty, in an update of the whole stack. One of ``remove``, ``resize``, ``attach``, ``recreate``.

    hidden_parameters
        Whether a new value for a hidden parameter is a change. Heat masks them, so ``compare`` keeps salted digests with the stack. One of ``compare``, ``ignore``. Default: ``compare``.

    on_failed
        What to do with a stack that is found failed or rolled back. ``recreate`` deletes only a stack that never completed, and updates any other. One of ``update``, ``fail``, ``recreate``. Default: ``update``.

    on_busy
        What to do if someone else's action is running. With ``wait``, an update waits for its end, and a deletion cuts it short. One of ``wait``, ``fail``. Default: ``wait``.

    rollback
        Whether Heat undoes a failed create or update. Omitted, it is off for a new stack and kept for an existing one.

    tags
        The stack's tags, as a list or with commas between. Omitted, they are kept; empty, they are cleared. Also called ``tag``.

    timeout
        How many seconds to wait. From 60 on it is also Heat's limit for the action, rounded up to minutes. Default: ``3600``.

    wait_timeout
        How many seconds to wait, in place of ``timeout``, which then is only Heat's limit.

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

    name
        The state's name. It names no stack.

    profile
        The key of the minion's configuration or pillar that holds the ``keystone.*`` settings to use.
    """
    return bridge.call(globals(), "heat_stacks.absent", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")
