# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's oc_configmap functions."""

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
    Ensure that a config map exists as described.

    name
        The object's name. It may be omitted, or be ``*``, with ``state: list``, and with ``state: absent`` and ``label_selector``.

    namespace
        The object's namespace, whatever the context's is. Default: ``default``.

    from_literal
        Keys and their text. Also called ``data``.

    from_file
        Keys and the files that they hold.

    copy_from
        Another object of the kind, whose keys are copied on every run. Other sources win over it.

    append
        Keep the keys that the task does not give. Default: ``false``.

    remove_keys
        Keys that the object must not have. With no source, the others are kept.

    labels
        Labels to set. Those not named here are left alone; a null value removes one. Only an object that has them is listed or deleted.

    annotations
        Annotations to set. Those not named here are left alone; a null value removes one.

    label_selector
        With ``state: list`` or ``absent``, select by labels, as kubectl's ``-l`` does: ``app=shop,tier!=test``. A list of those must all match. Also called ``label_selectors``.

    immutable
        Whether the data is locked. Omitted, it stays as it is.

    force
        Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one. Default: ``false``.

    create_namespace
        Create the namespace if it does not exist. Default: ``false``.

    restart
        Workloads in the namespace to roll when the data has changed: ``deployment/NAME``, ``statefulset/NAME`` or ``daemonset/NAME``.

    kubeconfig
        A kubeconfig: its path, several paths with ``:`` between, or its content as a mapping. By default ``/etc/origin/master/admin.kubeconfig`` if it exists, else ``KUBECONFIG`` or ``~/.kube/config``, else the pod's service account.

    context
        The kubeconfig's context to use, instead of its current one.

    host
        The API server's URL. With credentials beside it, no kubeconfig is read.

    api_key
        A token to sign in with.

    username
        A user for HTTP's basic authentication.

    password
        That user's password.

    ca_cert
        A PEM file of the authorities to trust. Also called ``ssl_ca_cert``.

    client_cert
        A PEM file with a certificate to sign in with. Also called ``cert_file``.

    client_key
        A PEM file with its key, unless ``client_cert`` holds it. Also called ``key_file``.

    validate_certs
        Whether to check the server's certificate. By default the kubeconfig's setting, or else true. Also called ``verify_ssl``.

    proxy
        The URL of a proxy to connect through.

    no_proxy
        Hosts, domains and networks to reach without a proxy, with commas between.

    proxy_headers
        Headers for the proxy.

    impersonate_user
        A user to act as.

    impersonate_groups
        That user's groups.

    persist_config
        Whether to save the ``oidc`` auth provider's refreshed tokens in the kubeconfig, as kubectl does. By default they are saved, and a token is not refreshed where they cannot be.

    api_timeout
        Seconds to wait for the answer to one request.

    debug
        List the requests, without their bodies, in ``module_results.requests``. Default: ``false``.

    data_pillar
        The pillar key of a mapping of keys to their text, such as ``shop:database``, or a mapping of keys to their pillar keys. It adds to ``data``. A pillar key that is missing or empty is an error.

    renderer
        Render each file that an option names, in memory. The files that a template names in turn are not rendered. One of ``jinja``.

    template_context
        Variables for ``renderer``, besides ``pillar``, ``grains``, ``salt`` and the rest of Salt's own.

    profile
        The key of the minion's configuration or pillar that holds the ``kubernetes.*`` settings to use.
    """
    return bridge.call(globals(), "oc_configmap.present", {"name": name, **kwargs}, settings=["kubernetes.kubeconfig", "kubernetes.kubeconfig-data", "kubernetes.context", "kubernetes.host", "kubernetes.api_key", "kubernetes.username", "kubernetes.password", "kubernetes.client_cert", "kubernetes.client_key", "kubernetes.ca_cert", "kubernetes.verify_ssl", "kubernetes.proxy", "kubernetes.no_proxy", "kubernetes.in_cluster", "kubernetes.exec", "kubernetes.api_key_prefix"], group="kubernetes")


def absent(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a config map does not exist.

    name
        The object's name. It may be omitted, or be ``*``, with ``state: list``, and with ``state: absent`` and ``label_selector``.

    namespace
        The object's namespace, whatever the context's is. Default: ``default``.

    from_literal
        Keys and their text. Also called ``data``.

    from_file
        Keys and the files that they hold.

    copy_from
        Another object of the kind, whose keys are copied on every run. Other sources win over it.

    append
        Keep the keys that the task does not give. Default: ``false``.

    remove_keys
        Keys that the object must not have. With no source, the others are kept.

    labels
        Labels to set. Those not named here are left alone; a null value removes one. Only an object that has them is listed or deleted.

    annotations
        Annotations to set. Those not named here are left alone; a null value removes one.

    label_selector
        With ``state: list`` or ``absent``, select by labels, as kubectl's ``-l`` does: ``app=shop,tier!=test``. A list of those must all match. Also called ``label_selectors``.

    immutable
        Whether the data is locked. Omitted, it stays as it is.

    force
        Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one. Default: ``false``.

    create_namespace
        Create the namespace if it does not exist. Default: ``false``.

    restart
        Workloads in the namespace to roll when the data has changed: ``deployment/NAME``, ``statefulset/NAME`` or ``daemonset/NAME``.

    kubeconfig
        A kubeconfig: its path, several paths with ``:`` between, or its content as a mapping. By default ``/etc/origin/master/admin.kubeconfig`` if it exists, else ``KUBECONFIG`` or ``~/.kube/config``, else the pod's service account.

    context
        The kubeconfig's context to use, instead of its current one.

    host
        The API server's URL. With credentials beside it, no kubeconfig is read.

    api_key
        A token to sign in with.

    username
        A user for HTTP's basic authentication.

    password
        That user's password.

    ca_cert
        A PEM file of the authorities to trust. Also called ``ssl_ca_cert``.

    client_cert
        A PEM file with a certificate to sign in with. Also called ``cert_file``.

    client_key
        A PEM file with its key, unless ``client_cert`` holds it. Also called ``key_file``.

    validate_certs
        Whether to check the server's certificate. By default the kubeconfig's setting, or else true. Also called ``verify_ssl``.

    proxy
        The URL of a proxy to connect through.

    no_proxy
        Hosts, domains and networks to reach without a proxy, with commas between.

    proxy_headers
        Headers for the proxy.

    impersonate_user
        A user to act as.

    impersonate_groups
        That user's groups.

    persist_config
        Whether to save the ``oidc`` auth provider's refreshed tokens in the kubeconfig, as kubectl does. By default they are saved, and a token is not refreshed where they cannot be.

    api_timeout
        Seconds to wait for the answer to one request.

    debug
        List the requests, without their bodies, in ``module_results.requests``. Default: ``false``.

    data_pillar
        The pillar key of a mapping of keys to their text, such as ``shop:database``, or a mapping of keys to their pillar keys. It adds to ``data``. A pillar key that is missing or empty is an error.

    renderer
        Render each file that an option names, in memory. The files that a template names in turn are not rendered. One of ``jinja``.

    template_context
        Variables for ``renderer``, besides ``pillar``, ``grains``, ``salt`` and the rest of Salt's own.

    profile
        The key of the minion's configuration or pillar that holds the ``kubernetes.*`` settings to use.
    """
    return bridge.call(globals(), "oc_configmap.absent", {"name": name, **kwargs}, settings=["kubernetes.kubeconfig", "kubernetes.kubeconfig-data", "kubernetes.context", "kubernetes.host", "kubernetes.api_key", "kubernetes.username", "kubernetes.password", "kubernetes.client_cert", "kubernetes.client_key", "kubernetes.ca_cert", "kubernetes.verify_ssl", "kubernetes.proxy", "kubernetes.no_proxy", "kubernetes.in_cluster", "kubernetes.exec", "kubernetes.api_key_prefix"], group="kubernetes")
