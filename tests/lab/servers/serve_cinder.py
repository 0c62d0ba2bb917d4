"""Cinder's API, scheduler and volume service."""

import os

os.environ["OS_CINDER_DISABLE_EVENTLET_PATCHING"] = "1"

# First, because importing it chooses the threading backend and declares the service's options.
import cinder.cmd.volume  # noqa: F401

# isort: split
import sys
from typing import Any

from cinder.db import migration
from cinder.service import Service
from cinder.wsgi import wsgi
from oslo_config import cfg

import broker
import sqlite


def load() -> Any:
    sqlite.share("cinder.db")
    broker.install()
    sys.argv += ["--config-file", os.path.abspath("cinder.conf")]
    # The API reads its tables as it loads.
    cfg.CONF(sys.argv[1:], project="cinder")
    migration.db_sync()
    application = wsgi.initialize_application()
    Service.create(binary="cinder-scheduler").start()
    Service.create(
        binary="cinder-volume", host="lab@lab", service_name="lab", coordination=True
    ).start()
    return application
