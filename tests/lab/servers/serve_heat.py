"""Heat's engine and API, with the CFN API below /cfn."""

import os
import sys
import threading
from typing import Any

# First, because importing it chooses oslo.service's threading backend.
import heat.cmd.engine  # noqa: F401

# isort: split
from heat.api.openstack import wsgi
from heat.common import config
from heat.db import migration
from heat.engine.hot.functions import Yaql
from heat.engine.service import EngineService
from heat.rpc.api import ENGINE_TOPIC
from oslo_config import cfg
from paste.urlmap import URLMap

import broker
import sqlite


def load() -> Any:
    broker.install()
    _parse_yaql_in_turn()
    sys.argv += ["--config-file", os.path.abspath("heat.conf")]
    apis = URLMap()
    apis["/"] = wsgi.init_application()
    apis["/cfn"] = config.load_paste_app("heat-api-cfn")
    if cfg.CONF.database.connection.startswith("sqlite:"):
        sqlite.share("heat.db")
    migration.db_sync()
    EngineService(cfg.CONF.host, ENGINE_TOPIC).start()
    return apis


def _parse_yaql_in_turn() -> None:
    """Heat's threads share one parser, which garbles an expression if two of them use it."""
    parse, lock = Yaql._parse, threading.Lock()

    def locked(function: Any, expression: Any) -> Any:
        with lock:
            return parse(function, expression)

    Yaql._parse = locked
