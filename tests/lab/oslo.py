"""What OpenStack's services have in common: their configuration format and how they start."""

import configparser
import io

from daemon import Daemon
from environments import SERVICES, Environment
from layout import SOURCE, read

Config = dict[str, dict[str, str]]

_SERVERS = SOURCE / "servers"


def database(daemon: Daemon) -> dict[str, str]:
    # Relative to the daemon's folder. A writer waits its turn for up to `timeout` seconds.
    return {
        "connection": f"sqlite:///{daemon.name}.db?timeout=120",
        "sqlite_synchronous": "false",
        "max_pool_size": "20",
        "max_overflow": "-1",
    }


def start(daemon: Daemon, config: Config, environment: Environment = SERVICES) -> None:
    """Run servers/serve_NAME.py, in a folder that holds NAME.conf."""
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_dict(config)
    text = io.StringIO()
    parser.write(text)

    script = _SERVERS / f"serve_{daemon.name}.py"
    code = [environment.lock, script, _SERVERS / "hosting.py", _SERVERS / "broker.py"]
    daemon.start(
        command=[environment.python, script, str(daemon.port)],
        files={f"{daemon.name}.conf": text.getvalue()},
        version="".join(read(path) for path in code),
    )
