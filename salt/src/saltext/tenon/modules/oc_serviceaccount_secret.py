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
        The path of a kubeconfig. By default ``/etc/origin/master/admin.kubeconfig`` if it exists, else ``KUBECONFIG`` or ``~/.kube/config``, else the pod's service account.

    context
        The kubeconfig's context to use, instead of its current one.

    api_timeout
        Seconds to wait for the answer to one request.

    debug
        List the requests, without their bodies, in ``module_results.requests``. Default: ``false``.

    name
        Stands in for ``secret`` in a state, and for ``service_account`` in ``list``.

    CLI Example:

    .. code-block:: bash

        salt-call oc_serviceaccount_secret.list
    """
    return bridge.call(globals(), "oc_serviceaccount_secret.list", {"name": name, "namespace": namespace, **kwargs}, settings=[])
