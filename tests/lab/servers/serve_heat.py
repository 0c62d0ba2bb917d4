"""Serves Heat on the given port, from the heat.conf in the current folder.

The API and the engine share a process, because their messages never leave its memory.
"""

import os
import sys

# First, because importing it chooses oslo.service's threading backend.
import heat.cmd.engine  # noqa: F401

# isort: split
from futurist._thread import ThreadWorker
from heat.api.openstack import wsgi
from heat.db import migration
from heat.engine.service import EngineService
from heat.rpc.api import ENGINE_TOPIC
from oslo_config import cfg

import broker
import hosting


def main() -> None:
    port = int(sys.argv.pop())
    hosting.confine_to_loopback()
    hosting.share_database("heat.db")
    broker.install()
    # Hundreds of idle workers that each wake every second would starve the busy ones.
    ThreadWorker.MAX_IDLE_FOR = 3600

    sys.argv += ["--config-file", os.path.abspath("heat.conf")]
    application = wsgi.init_application()
    migration.db_sync()
    EngineService(cfg.CONF.host, ENGINE_TOPIC).start()
    hosting.serve(application, port)


if __name__ == "__main__":
    try:
        main()
    except Exception:
        # The engine's threads would keep a failed process alive.
        sys.excepthook(*sys.exc_info())
        os._exit(1)
