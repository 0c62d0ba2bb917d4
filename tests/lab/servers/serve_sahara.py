"""Serves Sahara's API on the given port, from the sahara.conf in the current folder."""

import os
import sys

import sqlalchemy
from sahara.cli import sahara_api  # type: ignore[import-not-found]
from sahara.db.sqlalchemy import api as database  # type: ignore[import-not-found]

import hosting


def main() -> None:
    port = int(sys.argv.pop())
    hosting.confine_to_loopback()
    # Sahara needs SQLAlchemy 1.4, which lacks this short name.
    sqlalchemy.Engine = sqlalchemy.engine.Engine
    hosting.share_database("sahara.db")

    sys.argv += ["--config-file", os.path.abspath("sahara.conf")]
    application = sahara_api.setup_api()
    # From the models, because the migrations do not run on SQLite.
    if not database.setup_db():
        sys.exit("Sahara could not make its tables")
    hosting.serve(application, port)


if __name__ == "__main__":
    main()
