"""Sahara's API."""

import os
import sys
import threading
from typing import Any

from sahara import context
from sahara.cli import sahara_api
from sahara.db.sqlalchemy import api as database

import sqlite


def load() -> Any:
    sqlite.share("sahara.db")
    # Sahara keeps each request's context in eventlet's store, which real threads cannot share.
    context._CTX_STORE = threading.local()
    sys.argv += ["--config-file", os.path.abspath("sahara.conf")]
    application = sahara_api.setup_api()
    # From the models, because the migrations do not run on SQLite.
    if not database.setup_db():
        sys.exit("Sahara could not make its tables")
    return application
