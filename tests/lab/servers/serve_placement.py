"""Placement."""

import os
from typing import Any

from placement import wsgi

import sqlite


def load() -> Any:
    sqlite.share("placement.db")
    os.environ["OS_PLACEMENT_CONFIG_DIR"] = os.getcwd()
    return wsgi.init_application()
