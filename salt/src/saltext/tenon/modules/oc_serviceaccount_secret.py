# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's oc_serviceaccount_secret functions."""

from typing import Any

from saltext.tenon.utils import bridge


def list(name: Any = None, namespace: Any = None, **kwargs: Any) -> Any:
    r"""
    Read the links of the account that `name` or `service_account` names, and return `module_results`.

    service_account
        The service account's name. Required.

    namespace
        The namespace of the account and the secret. Required.

    secret
        The secret's name. Required, except with ``state: list``.

    for
        What the link is for. Only the lists named here are added to, or removed from. One of ``mount``, ``pull``. Default: ``[mount]``.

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

    name
        Stands in for ``secret`` in a state, and for ``service_account`` in ``list``.

    profile
        The key of the minion's configuration or pillar that holds the ``kubernetes.*`` settings to use.

    CLI Example:

    .. code-block:: bash

        salt-call oc_serviceaccount_secret.list
    """
    return bridge.call(globals(), "oc_serviceaccount_secret.list", {"name": name, "namespace": namespace, **kwargs}, settings=["kubernetes.kubeconfig", "kubernetes.kubeconfig-data", "kubernetes.context", "kubernetes.host", "kubernetes.api_key", "kubernetes.username", "kubernetes.password", "kubernetes.client_cert", "kubernetes.client_key", "kubernetes.ca_cert", "kubernetes.verify_ssl", "kubernetes.proxy", "kubernetes.no_proxy", "kubernetes.in_cluster", "kubernetes.exec", "kubernetes.api_key_prefix"], group="kubernetes")
