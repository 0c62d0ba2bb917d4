"""Neutron's API."""

from oslo_service import backend

# First, because the default backend is eventlet.
backend.init_backend(backend.BackendType.THREADING)

import os
from typing import Any

from neutron import policy, server
from neutron.db.migration.models import head
from neutron.server import api
from neutron_lib.db import api as database

import broker
import sqlite


def make_tables_and_api() -> Any:
    # From the models, because the migrations do not run on SQLite.
    head.get_metadata().create_all(database.CONTEXT_WRITER.get_engine())
    application = api.api_server()
    # Otherwise the first request loads the policy, and one that comes meanwhile sees nothing.
    policy.init()
    return application


def load() -> Any:
    sqlite.share("neutron.db")
    broker.install()
    os.environ["OS_NEUTRON_CONFIG_DIR"] = os.getcwd()
    os.environ["OS_NEUTRON_CONFIG_FILES"] = "neutron.conf"
    return server.boot_server(make_tables_and_api, prog="neutron-api")
