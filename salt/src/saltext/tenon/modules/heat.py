# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's heat functions."""

from typing import Any

from saltext.tenon.utils import bridge


def create_stack(name: Any = None, template_file: Any = None, environment: Any = None, parameters: Any = None, poll: Any = None, rollback: Any = None, timeout: Any = None, profile: Any = None, **kwargs: Any) -> Any:
    r"""
    Create a stack. Fails if it exists.

    name
        The stack's name, or the id of an existing stack. Required.

    template_file
        A HOT or CloudFormation template in YAML or JSON: a path, a URL or a mapping. The files that it names are found relative to it. Also called ``template``.

    template_content
        The template as text, instead of ``template``.

    environment
        Environments, each a path, a URL or a mapping. Later ones win, and mappings in them are merged.

    parameters
        The template's parameters. They win over an environment's.

    parameters_from
        Parameters whose values are other stacks' outputs, each as ``PARAMETER: [STACK, OUTPUT]``.

    files
        Files given as text, such as rendered nested templates, each under its path from the template's folder. They win over the disk.

    tags
        The stack's tags, as a list or with commas between. Omitted, they are kept; empty, they are cleared. Also called ``tag``.

    rollback
        Whether Heat undoes a failed create or update. Omitted, it is off for a new stack and kept for an existing one.

    hidden_parameters
        Whether a new value for a hidden parameter is a change. Heat masks them, so ``compare`` keeps salted digests with the stack. One of ``compare``, ``ignore``. Default: ``compare``.

    force
        Update the stack even when nothing differs. Default: ``false``.

    converge
        Have Heat compare the real resources with the template in an update, on every run. That can harm a healthy stack: use ``drift`` in its place. Default: ``false``.

    drift
        Compare the live resources with what the stack declares. ``fail`` fails before any write if they differ, or cannot be read. ``repair`` makes the harmless repairs, and reports the rest. A deletion does not look for drift. One of ``ignore``, ``report``, ``fail``, ``repair``. Default: ``ignore``.

    repair_allow
        What ``drift: repair`` may do besides: ``remove`` what was added, ``resize`` a server, ``attach`` or rewire ports, volumes and addresses, and ``recreate`` what is missing, empty, in an update of the whole stack. One of ``remove``, ``resize``, ``attach``, ``recreate``.

    existing
        Keep the stored template, environment and parameters, except for those given. Default: ``false``.

    clear_parameters
        With ``existing``, the parameters that go back to their defaults.

    on_failed
        What to do with a stack that is found failed or rolled back. ``recreate`` deletes only a stack that never completed, and updates any other. One of ``update``, ``fail``, ``recreate``. Default: ``update``.

    on_busy
        What to do if someone else's action is running. With ``wait``, an update waits for its end, and a deletion cuts it short. One of ``wait``, ``fail``. Default: ``wait``.

    prevent
        Fail before any write if the plan would, or may, take one of these steps: ``replace``, ``delete``, ``disrupt`` (downtime), or a mapping that narrows one down.

    expect_plan
        Write only what was reviewed: a ``plan.id``, or a saved plan as a mapping, as JSON or as the path of its file. A stack that needs no write is ok.

    wait
        Wait for Heat to finish. If not, the same task run with ``wait`` joins the action later. Default: ``true``.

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

    poll
        The most seconds between two looks at the stack. 0 means not to wait. Default: ``0``.

    timeout
        How many minutes to wait, which is also Heat's limit for the action. Default: ``60``.

    profile
        The key of the minion's configuration or pillar that holds the ``keystone.*`` settings to use.

    CLI Example:

    .. code-block:: bash

        salt-call heat.create_stack
    """
    return bridge.call(globals(), "heat.create_stack", {"name": name, "template_file": template_file, "environment": environment, "parameters": parameters, "poll": poll, "rollback": rollback, "timeout": timeout, "profile": profile, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def update_stack(name: Any = None, template_file: Any = None, environment: Any = None, parameters: Any = None, poll: Any = None, rollback: Any = None, timeout: Any = None, profile: Any = None, **kwargs: Any) -> Any:
    r"""
    Update a stack, whether or not it differs. Fails if it does not exist.

    name
        The stack's name, or the id of an existing stack. Required.

    template_file
        A HOT or CloudFormation template in YAML or JSON: a path, a URL or a mapping. The files that it names are found relative to it. Also called ``template``.

    template_content
        The template as text, instead of ``template``.

    environment
        Environments, each a path, a URL or a mapping. Later ones win, and mappings in them are merged.

    parameters
        The template's parameters. They win over an environment's.

    parameters_from
        Parameters whose values are other stacks' outputs, each as ``PARAMETER: [STACK, OUTPUT]``.

    files
        Files given as text, such as rendered nested templates, each under its path from the template's folder. They win over the disk.

    tags
        The stack's tags, as a list or with commas between. Omitted, they are kept; empty, they are cleared. Also called ``tag``.

    rollback
        Whether Heat undoes a failed create or update. Omitted, it is off for a new stack and kept for an existing one.

    hidden_parameters
        Whether a new value for a hidden parameter is a change. Heat masks them, so ``compare`` keeps salted digests with the stack. One of ``compare``, ``ignore``. Default: ``compare``.

    force
        Update the stack even when nothing differs. Default: ``false``.

    converge
        Have Heat compare the real resources with the template in an update, on every run. That can harm a healthy stack: use ``drift`` in its place. Default: ``false``.

    drift
        Compare the live resources with what the stack declares. ``fail`` fails before any write if they differ, or cannot be read. ``repair`` makes the harmless repairs, and reports the rest. A deletion does not look for drift. One of ``ignore``, ``report``, ``fail``, ``repair``. Default: ``ignore``.

    repair_allow
        What ``drift: repair`` may do besides: ``remove`` what was added, ``resize`` a server, ``attach`` or rewire ports, volumes and addresses, and ``recreate`` what is missing, empty, in an update of the whole stack. One of ``remove``, ``resize``, ``attach``, ``recreate``.

    existing
        Keep the stored template, environment and parameters, except for those given. Default: ``false``.

    clear_parameters
        With ``existing``, the parameters that go back to their defaults.

    on_failed
        What to do with a stack that is found failed or rolled back. ``recreate`` deletes only a stack that never completed, and updates any other. One of ``update``, ``fail``, ``recreate``. Default: ``update``.

    on_busy
        What to do if someone else's action is running. With ``wait``, an update waits for its end, and a deletion cuts it short. One of ``wait``, ``fail``. Default: ``wait``.

    prevent
        Fail before any write if the plan would, or may, take one of these steps: ``replace``, ``delete``, ``disrupt`` (downtime), or a mapping that narrows one down.

    expect_plan
        Write only what was reviewed: a ``plan.id``, or a saved plan as a mapping, as JSON or as the path of its file. A stack that needs no write is ok.

    wait
        Wait for Heat to finish. If not, the same task run with ``wait`` joins the action later. Default: ``true``.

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

    poll
        The most seconds between two looks at the stack. 0 means not to wait. Default: ``0``.

    timeout
        How many minutes to wait, which is also Heat's limit for the action. Default: ``60``.

    profile
        The key of the minion's configuration or pillar that holds the ``keystone.*`` settings to use.

    CLI Example:

    .. code-block:: bash

        salt-call heat.update_stack
    """
    return bridge.call(globals(), "heat.update_stack", {"name": name, "template_file": template_file, "environment": environment, "parameters": parameters, "poll": poll, "rollback": rollback, "timeout": timeout, "profile": profile, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def delete_stack(name: Any = None, poll: Any = None, timeout: Any = None, profile: Any = None, **kwargs: Any) -> Any:
    r"""
    Delete a stack. Fails if it does not exist.

    name
        The stack's name, or the id of an existing stack. Required.

    on_busy
        What to do if someone else's action is running. With ``wait``, an update waits for its end, and a deletion cuts it short. One of ``wait``, ``fail``. Default: ``wait``.

    prevent
        Fail before any write if the plan would, or may, take one of these steps: ``replace``, ``delete``, ``disrupt`` (downtime), or a mapping that narrows one down.

    expect_plan
        Write only what was reviewed: a ``plan.id``, or a saved plan as a mapping, as JSON or as the path of its file. A stack that needs no write is ok.

    wait
        Wait for Heat to finish. If not, the same task run with ``wait`` joins the action later. Default: ``true``.

    wait_timeout
        How many seconds to wait, in place of ``timeout``, which then is only Heat's limit.

    poll
        The most seconds between two looks at the stack. 0 means not to wait. Default: ``0``.

    timeout
        How many minutes to wait, which is also Heat's limit for the action. Default: ``60``.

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

        salt-call heat.delete_stack
    """
    return bridge.call(globals(), "heat.delete_stack", {"name": name, "poll": poll, "timeout": timeout, "profile": profile, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def stack_action(name: Any = None, action: Any = None, resources: Any = None, **kwargs: Any) -> Any:
    r"""
    Take an action on a stack, and return what the state would.

    name
        The stack's name or id. Required.

    action
        What to do. Required. One of ``suspend``, ``resume``, ``check``, ``cancel``, ``replace``, ``mark_healthy``, ``clear_hook``.

    resources
        Resources by their paths, as in a plan: ``web/0/server``. ``replace`` needs some. For ``mark_healthy`` and ``clear_hook``, omitted means all.

    hook
        For ``clear_hook``, the kind of hook. Omitted, any. One of ``pre-create``, ``post-create``, ``pre-update``, ``post-update``, ``pre-delete``, ``post-delete``.

    rollback
        For ``cancel``, whether Heat undoes the update. Omitted, it does. A create is never undone.

    on_busy
        What to do if someone else's action is running. ``cancel`` and ``clear_hook`` are for such an action. One of ``wait``, ``fail``. Default: ``wait``.

    prevent
        Fail before any write if the plan would, or may, take one of these steps: ``replace``, ``delete``, ``disrupt`` (downtime), or a mapping that narrows one down.

    wait
        Wait for Heat to finish or, after ``clear_hook``, to reach another hook. Default: ``true``.

    timeout
        How many seconds to wait. Heat's own limit stays as the stack has it. Default: ``3600``. Also called ``wait_timeout``.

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

        salt-call heat.stack_action
    """
    return bridge.call(globals(), "heat.stack_action", {"name": name, "action": action, "resources": resources, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def stack_info(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Return the list `stacks`.

    name
        The stack's name or id, or a pattern for names, with ``*``, ``?`` and ``[...]``.

    tags
        Tags that a stack must all have.

    status
        A status such as ``CREATE_COMPLETE``, or its end: ``COMPLETE``, ``FAILED`` or ``IN_PROGRESS``.

    owner
        The name or id of a stack whose nested stacks are wanted. Also called ``owner_id``.

    project
        The name or id of the project. Also called ``project_id``.

    include
        What else to return with each stack. Resources and events include those of nested stacks, each with its ``path``. ``drift`` is as ``heat_stack`` returns it. One of ``resources``, ``events``, ``template``, ``environment``, ``files``, ``drift``.

    brief
        Return only what Heat's list has, which takes one request for all the stacks. Their outputs and parameters are then null. Default: ``false``.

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

        salt-call heat.stack_info
    """
    return bridge.call(globals(), "heat.stack_info", {"name": name, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def output(name: Any = None, output: Any = None, **kwargs: Any) -> Any:
    r"""
    Return one output of a stack, or all of them. In test mode it is what an earlier state would make of it.

    name
        The stack's name or id. Required.

    output
        The output's name. Omitted, the result is a mapping of all of them.

    timeout
        How many seconds to wait for an action that is running on the stack. Default: ``3600``.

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

        salt-call heat.output
    """
    return bridge.call(globals(), "heat.output", {"name": name, "output": output, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def list_stack(profile: Any = None, **kwargs: Any) -> Any:
    r"""
    Return a summary of each stack, by its name.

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

        salt-call heat.list_stack
    """
    return bridge.call(globals(), "heat.list_stack", {"profile": profile, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def show_stack(name: Any = None, profile: Any = None, **kwargs: Any) -> Any:
    r"""
    Return a stack's summary and parameters under its name, with `result`.

    name
        The stack's name or id.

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

        salt-call heat.show_stack
    """
    return bridge.call(globals(), "heat.show_stack", {"name": name, "profile": profile, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")


def template_stack(name: Any = None, profile: Any = None, **kwargs: Any) -> Any:
    r"""
    Return a stack's `template` as text, with `checksum` and `result`.

    name
        The stack's name or id.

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

        salt-call heat.template_stack
    """
    return bridge.call(globals(), "heat.template_stack", {"name": name, "profile": profile, **kwargs}, settings=["keystone.application_credential_id", "keystone.application_credential_name", "keystone.application_credential_secret", "keystone.auth_type", "keystone.auth_url", "keystone.cacert", "keystone.cert", "keystone.insecure", "keystone.interface", "keystone.key", "keystone.password", "keystone.project_domain_name", "keystone.region_name", "keystone.tenant", "keystone.tenant_id", "keystone.token", "keystone.token_cache", "keystone.user", "keystone.user_domain_name", "keystone.verify_ssl"], group="openstack")
