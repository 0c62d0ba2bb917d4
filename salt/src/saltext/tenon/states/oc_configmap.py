# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's oc_configmap functions."""

from typing import Any

from saltext.tenon.utils import bridge


def present(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a config map exists as described.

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
    """
    return bridge.call(globals(), "oc_configmap.present", {"name": name, **kwargs}, settings=[])


def absent(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a config map does not exist.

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
    """
    return bridge.call(globals(), "oc_configmap.absent", {"name": name, **kwargs}, settings=[])
