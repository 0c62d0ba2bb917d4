# Generated from the modules' declarations by `make docs`. Do not edit.
# ruff: noqa: E501
# fmt: off
"""Tenon's oc_secret functions."""

from typing import Any

from saltext.tenon.utils import bridge


def present(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a secret exists as described.

    name
        The object's name. With ``state: list`` it may be omitted, to list the namespace.

    namespace
        The object's namespace, whatever the context's is. Default: ``default``.

    data
        Keys and their text, stored as given.

    data_base64
        Keys and their bytes in base64.

    files
        Files to store, each under one key.

    contents
        Texts to store, each under one key.

    from_dir
        A folder whose plain files are stored under their names.

    from_env_file
        A file of ``KEY=VALUE`` lines, read as kubectl reads it.

    docker_registry
        Credentials for pulling images, stored as ``.dockerconfigjson``.

    tls
        A certificate and its key, stored as ``tls.crt`` and ``tls.key``. They must match.

    generate
        Keys that get a random value if they are missing, and are then left alone.

    type
        The secret's type. Omitted, an existing secret keeps its own; a new one is ``Opaque``, unless ``tls``, ``docker_registry`` or a lone ``.dockercfg`` or ``.dockerconfigjson`` key says otherwise.

    decode
        With ``state: list``, also return the values as text, in ``decoded``. Default: ``false``.

    delete_after
        Remove the files of ``files``, ``from_env_file`` and ``tls`` after a real run that succeeds. Each must be the absolute path of a plain file. Default: ``false``.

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
    return bridge.call(globals(), "oc_secret.present", {"name": name, **kwargs}, settings=[])


def absent(name: Any = None, **kwargs: Any) -> Any:
    r"""
    Ensure that a secret does not exist.

    name
        The object's name. With ``state: list`` it may be omitted, to list the namespace.

    namespace
        The object's namespace, whatever the context's is. Default: ``default``.

    data
        Keys and their text, stored as given.

    data_base64
        Keys and their bytes in base64.

    files
        Files to store, each under one key.

    contents
        Texts to store, each under one key.

    from_dir
        A folder whose plain files are stored under their names.

    from_env_file
        A file of ``KEY=VALUE`` lines, read as kubectl reads it.

    docker_registry
        Credentials for pulling images, stored as ``.dockerconfigjson``.

    tls
        A certificate and its key, stored as ``tls.crt`` and ``tls.key``. They must match.

    generate
        Keys that get a random value if they are missing, and are then left alone.

    type
        The secret's type. Omitted, an existing secret keeps its own; a new one is ``Opaque``, unless ``tls``, ``docker_registry`` or a lone ``.dockercfg`` or ``.dockerconfigjson`` key says otherwise.

    decode
        With ``state: list``, also return the values as text, in ``decoded``. Default: ``false``.

    delete_after
        Remove the files of ``files``, ``from_env_file`` and ``tls`` after a real run that succeeds. Each must be the absolute path of a plain file. Default: ``false``.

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
    return bridge.call(globals(), "oc_secret.absent", {"name": name, **kwargs}, settings=[])
