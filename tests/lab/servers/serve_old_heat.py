"""The engine and API of Heat 11. Its CFN API is left out, because today's Keystone refuses it."""

import eventlet

# First, because Heat 11 runs on green threads.
eventlet.monkey_patch()

import os
import sys
from typing import Any

from heat.db.sqlalchemy import api as database
from heat.engine.service import EngineService
from heat.httpd import heat_api
from heat.rpc.api import ENGINE_TOPIC
from oslo_config import cfg

import broker
import sqlite


def load() -> Any:
    sqlite.share("heat.db")
    broker.install()
    sys.argv += ["--config-file", os.path.abspath("heat.conf")]
    application = heat_api.init_application()
    database.db_sync(database.get_engine())
    EngineService(cfg.CONF.host, ENGINE_TOPIC).start()
    return application
