"""Keystone."""

import configparser
import os
import threading
from collections.abc import Callable
from typing import Any
from unittest import mock

from keystone.cmd.bootstrap import Bootstrapper
from keystone.common.rbac_enforcer import RBACEnforcer
from keystone.common.sql import upgrades
from keystone.server import wsgi
from keystone.server.flask.request_processing.middleware import auth_context
from oslo_context.context import RequestContext

import sqlite


def bootstrap() -> None:
    """What `keystone-manage bootstrap` does, without importing Keystone a second time."""
    config = configparser.ConfigParser(interpolation=None)
    config.read("keystone.conf")
    settings = config["bootstrap"]

    # The application has loaded the backends, and loading them twice is an error.
    with mock.patch("keystone.server.backends.load_backends"):
        bootstrapper = Bootstrapper()
    bootstrapper.admin_username = "admin"
    bootstrapper.admin_password = settings["password"]
    bootstrapper.admin_role_name = "admin"
    bootstrapper.project_name = "admin"
    bootstrapper.service_name = "keystone"
    bootstrapper.region_id = settings["region"]
    bootstrapper.public_url = settings["url"]
    bootstrapper.internal_url = settings["url"]
    bootstrapper.admin_url = settings["url"]
    bootstrapper.bootstrap()


def keep_tokens_apart() -> None:
    """Keystone keeps a request's token on one object, where another thread's replaces it."""
    own = threading.local()
    auth_context.AuthContextMiddleware.token = property(
        lambda _: getattr(own, "token", None), lambda _, token: setattr(own, "token", token)
    )


def with_new_context(application: Callable[..., Any]) -> Callable[..., Any]:
    """Keystone checks a request's token against the cache of the thread's previous request.

    A thread that has just seen a token would accept it once more after it is revoked.
    """

    def serve(*request: object) -> Any:
        RequestContext(overwrite=True)
        return application(*request)

    return serve


def load() -> Any:
    sqlite.share("keystone.db")
    keep_tokens_apart()

    os.environ["OS_KEYSTONE_CONFIG_FILES"] = os.path.abspath("keystone.conf")
    application = wsgi.initialize_public_application()
    upgrades.offline_sync_database_to_version()
    bootstrap()
    # Otherwise the first request loads the policy, and one that comes meanwhile is refused.
    RBACEnforcer()._enforcer.load_rules()
    return with_new_context(application)
