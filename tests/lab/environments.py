"""The lab's Python environments, installed from their lock files."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from layout import LAB, LOGS, ROOT, SOURCE, LabError, read, write

OLDEST_PYTHON = (3, 11)
_OLDEST_VERSION = "{}.{}".format(*OLDEST_PYTHON)
REQUIREMENTS = SOURCE / "requirements"
SALT_EXTENSION = ROOT / "salt"
AGENT = LAB / "agent"


@dataclass(frozen=True)
class Environment:
    name: str
    with_salt_extension: bool = False
    left_out: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return LAB / self.name

    @property
    def python(self) -> Path:
        return self.path / "bin" / "python"

    @property
    def lock(self) -> Path:
        return REQUIREMENTS / f"{self.name}.lock"

    @property
    def stamp(self) -> Path:
        return self.path / "installed-from"

    def sources(self) -> str:
        """All that decides what is installed. Scripts name their folder, so that counts too."""
        parts = [str(self.path), read(self.lock)]
        if self.with_salt_extension:
            parts.append(read(SALT_EXTENSION / "pyproject.toml"))
        return "\n".join(parts)

    def is_current(self) -> bool:
        return self.python.exists() and read(self.stamp) == self.sources()


UV = Environment("uv")
SERVICES = Environment("services")
SAHARA = Environment("sahara")
# Salt works without timelib, which needs a C compiler.
TOOLS = Environment("tools", with_salt_extension=True, left_out=("timelib",))
SALT_3006 = Environment("salt3006", with_salt_extension=True, left_out=("timelib",))
SALT_PEERS = Environment("salt-peers", left_out=("timelib",))
PEERS = Environment("peers", left_out=("ansible-core",))
RATTLER = Environment("rattler")
ALL = (UV, SERVICES, SAHARA, TOOLS, SALT_3006, SALT_PEERS, PEERS, RATTLER)

_UV = UV.path / "bin" / "uv"


def install() -> None:
    for environment in ALL:
        _install(environment)
    _unpack_agent()


def lock() -> None:
    """Pin the newest versions that the .in files allow."""
    _install(UV)
    for environment in ALL:
        print(f"lab: locking {environment.name}", file=sys.stderr)
        command: list[str | Path] = [_UV, "pip", "compile", environment.lock.with_suffix(".in")]
        command += ["--upgrade", "--no-annotate", "--custom-compile-command", "make lock"]
        command += ["--python-version", _OLDEST_VERSION, "--python-platform", "linux"]
        command += [f"--no-emit-package={package}" for package in environment.left_out]
        run_step(f"lock-{environment.name}", [*command, "--output-file", environment.lock])


def _install(environment: Environment) -> None:
    if environment.is_current():
        return
    if sys.version_info < OLDEST_PYTHON:
        raise LabError(
            f"Keystone and Heat need Python {_OLDEST_VERSION}; name one with `make PYTHON=...`"
        )
    print(f"lab: installing {environment.name}", file=sys.stderr)
    sources = environment.sources()
    for command in _install_commands(environment):
        run_step(f"install-{environment.name}", command)
    write(environment.stamp, sources)


def _install_commands(environment: Environment) -> list[list[str | Path]]:
    python = environment.python
    if environment is UV:
        return [
            [sys.executable, "-m", "venv", environment.path],
            [python, "-m", "pip", "install", "--requirement", environment.lock],
        ]

    commands: list[list[str | Path]] = []
    if not (python.exists() and read(environment.stamp).startswith(f"{environment.path}\n")):
        commands.append([_UV, "venv", "--clear", "--python", sys.executable, environment.path])
    commands.append([_UV, "pip", "sync", "--python", python, environment.lock])
    if environment.with_salt_extension:
        commands.append(
            [_UV, "pip", "install", "--python", python, "--no-deps", "--editable", SALT_EXTENSION]
        )
    return commands


def _unpack_agent() -> None:
    """Unpack the scripts of heat-agents, which run with the Python of TOOLS."""
    pin, stamp = REQUIREMENTS / "agent.txt", AGENT / "installed-from"
    if read(stamp) == read(pin):
        return
    print("lab: installing agent", file=sys.stderr)
    shutil.rmtree(AGENT, ignore_errors=True)
    download: list[str | Path] = [UV.python, "-m", "pip", "download", "--no-deps"]
    run_step("download-agent", [*download, "--requirement", pin, "--dest", AGENT])
    (archive,) = AGENT.glob("*.tar.gz")
    unpack: list[str | Path] = ["tar", "--extract", "--no-same-owner", "--strip-components=1"]
    run_step("unpack-agent", [*unpack, "--file", archive, "--directory", AGENT])
    write(stamp, read(pin))


def run_step(step: str, command: list[str | Path]) -> None:
    LOGS.mkdir(parents=True, exist_ok=True)
    log = LOGS / f"{step}.log"
    with log.open("wb") as output:
        result = subprocess.run(command, cwd=LAB, stdout=output, stderr=output, check=False)
    if result.returncode != 0:
        raise LabError.from_log(f"{step} failed", log)
