"""What OpenStack's services have in common: their configuration format and how they start."""

import configparser
import io
from collections.abc import Mapping

from daemon import Daemon
from environments import SERVICES
from layout import SOURCE, read

Config = dict[str, dict[str, str]]


def database(daemon: Daemon) -> dict[str, str]:
    # Relative to the daemon's folder. A writer waits its turn for up to `timeout` seconds.
    return {
        "connection": f"sqlite:///{daemon.name}.db?timeout=120",
        "sqlite_synchronous": "false",
        "max_pool_size": "20",
        "max_overflow": "-1",
    }


def start(daemon: Daemon, config: Config, files: Mapping[str, str]) -> None:
    """Run servers/serve_NAME.py, in a folder that holds NAME.conf and the other files."""
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_dict(config)
    text = io.StringIO()
    parser.write(text)

    script = SOURCE / "servers" / f"serve_{daemon.name}.py"
    daemon.start(
        command=[SERVICES.python, script, str(daemon.port)],
        files={f"{daemon.name}.conf": text.getvalue(), **files},
        version=read(SERVICES.lock),
    )
