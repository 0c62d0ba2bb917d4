"""What OpenStack's services have in common: their configuration format and how they start."""

import configparser
import io

from daemon import Daemon
from environments import SERVICES, Environment
from layout import HOST, SOURCE, read

Config = dict[str, dict[str, str]]

_SERVERS = SOURCE / "servers"


def defaults(daemon: Daemon) -> dict[str, str]:
    """Settings of the DEFAULT section whose own defaults would be this machine's."""
    return {
        "host": "lab",
        "my_ip": HOST,
        "state_path": str(daemon.folder),
        "transport_url": "fake://",
    }


def database(name: str) -> dict[str, str]:
    # Relative to the daemon's folder. A writer waits its turn for up to `timeout` seconds.
    return {
        "connection": f"sqlite:///{name}.db?timeout=120",
        "sqlite_synchronous": "false",
        "max_pool_size": "20",
        "max_overflow": "-1",
    }


def start(
    daemon: Daemon,
    program: str,
    config: Config,
    environment: Environment = SERVICES,
    config_file: str = "",
) -> None:
    """Run servers/serve_PROGRAM.py, in a folder that holds its configuration: PROGRAM.conf."""
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_dict(config)
    text = io.StringIO()
    parser.write(text)

    script = _SERVERS / f"serve_{program}.py"
    shared = [path for path in sorted(_SERVERS.rglob("*.py")) if not path.match("serve_*")]
    daemon.start(
        command=[environment.python, _SERVERS / "hosting.py", program, str(daemon.port)],
        files={config_file or f"{program}.conf": text.getvalue()},
        version="".join(read(path) for path in (environment.lock, script, *shared)),
    )
