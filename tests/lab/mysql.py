"""MySQL, which holds Heat's tables in the set-up of that name."""

import getpass
import shlex

from daemon import Daemon
from environments import CondaPrograms
from layout import HOST
from service import Service

DAEMON = Daemon("mysql", speaks_http=False)

_SERVER = CondaPrograms("mysql-server")
_PASSWORD = "lab-mysql-password-0d7b3e58a1f4"
_STARTING_SQL = f"""\
CREATE DATABASE IF NOT EXISTS heat;
CREATE USER IF NOT EXISTS heat IDENTIFIED BY '{_PASSWORD}';
GRANT ALL ON heat.* TO heat;
"""


def heat_database() -> dict[str, str]:
    connection = f"mysql+pymysql://heat:{_PASSWORD}@{HOST}:{DAEMON.port}/heat?charset=utf8"
    return {"connection": connection, "max_overflow": "-1"}


def start() -> None:
    mysqld = [
        str(_SERVER.bin / "mysqld"),
        "--no-defaults",
        f"--basedir={_SERVER.path}",
        f"--datadir={DAEMON.folder / 'data'}",
        f"--user={getpass.getuser()}",
        "--secure-file-priv=NULL",
        # The lab's data need not survive a crash.
        "--skip-log-bin",
        "--innodb-flush-log-at-trx-commit=0",
        "--performance-schema=OFF",
    ]
    serving = [
        f"--bind-address={HOST}",
        f"--port={DAEMON.port}",
        "--socket=",
        "--mysqlx=OFF",
        "--max-connections=1000",
        f"--init-file={DAEMON.folder / 'start.sql'}",
    ]
    initialize = shlex.join([*mysqld, "--initialize"])
    script = f"{{ test -d data || {initialize}; }} && exec {shlex.join(mysqld + serving)}"
    DAEMON.start(["sh", "-c", script], files={"start.sql": _STARTING_SQL}, version=_SERVER.pins)


SERVICE = Service(DAEMON, start, software=(_SERVER,))
