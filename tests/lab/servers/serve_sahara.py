"""Sahara's API."""

import os
import sys
from typing import Any

from sahara.cli import sahara_api
from sahara.db.sqlalchemy import api as database

import sqlite


def load() -> Any:
    sqlite.share("sahara.db")
    sys.argv += ["--config-file", os.path.abspath("sahara.conf")]
    application = sahara_api.setup_api()
    # From the models, because the migrations do not run on SQLite.
    if not database.setup_db():
        sys.exit("Sahara could not make its tables")
    return application
