"""Glance."""

import os
from pathlib import Path
from typing import Any

from glance.cmd.manage import DbCommands
from glance.common import wsgi_app
from oslo_config import cfg

import sqlite


def make_tables() -> None:
    """Only once, because Glance ends the process when it finds its tables up to date."""
    done = Path("has-tables")
    if not done.exists():
        cfg.CONF([], project="glance", default_config_files=["glance-api.conf"])
        DbCommands().sync()
        cfg.CONF.clear()
        done.touch()


def load() -> Any:
    sqlite.share("glance.db")
    make_tables()
    os.environ["OS_GLANCE_CONFIG_DIR"] = os.getcwd()
    return wsgi_app.init_app()
