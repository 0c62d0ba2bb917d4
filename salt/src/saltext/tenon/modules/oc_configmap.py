# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's oc_configmap functions."""

from typing import Any

from saltext.tenon.utils import bridge


def list(name: Any = None, namespace: Any = None, **kwargs: Any) -> Any:
    r"""
    Read config maps, and return `module_results`.

    name
        The object's name. With ``state: list`` it may be omitted, to list the namespace.

    namespace
        The object's namespace, whatever the context's is. Default: ``default``.

    from_literal
        Keys and their text. Also called ``data``.

    from_file
        Keys and the files that they hold.

    append
        Keep the keys that the task does not give. Default: ``false``.

    labels
        Labels to set. Those not named here are left alone; a null value removes one.

    annotations
        Annotations to set. Those not named here are left alone; a null value removes one.

    immutable
        Whether the data is locked. Omitted, it stays as it is.

    force
        Allow a change that takes deleting the object and creating it again: of its type, or of an immutable one. Default: ``false``.

    kubeconfig
        The path of a kubeconfig. By default ``/etc/origin/master/admin.kubeconfig`` if it exists, else ``KUBECONFIG`` or ``~/.kube/config``, else the pod's service account.

    context
        The kubeconfig's context to use, instead of its current one.

    api_timeout
        Seconds to wait for the answer to one request.

    debug
        List the requests, without their bodies, in ``module_results.requests``. Default: ``false``.

    CLI Example:

    .. code-block:: bash

        salt-call oc_configmap.list
    """
    return bridge.call(globals(), "oc_configmap.list", {"name": name, "namespace": namespace, **kwargs}, settings=[])
