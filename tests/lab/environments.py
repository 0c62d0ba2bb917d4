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
    # A version from conda-forge, in place of the Python that runs the lab.
    conda_python: str | None = None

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
        if self.conda_python:
            parts.append(self.conda_python)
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
RELEASE = Environment("release")
OLDEST = Environment("oldest", left_out=("timelib",), conda_python="3.10")
MIDDLE = Environment("middle")
NEWEST = Environment("newest", left_out=("timelib",), conda_python="3.14")
# Only downloaded, as wheels that suit every Python from the oldest on.
BACKEND = Environment("backend", conda_python=OLDEST.conda_python)
VERSIONS = (OLDEST, MIDDLE, NEWEST)
ALL = (UV, SERVICES, SAHARA, TOOLS, SALT_3006, SALT_PEERS, PEERS, RATTLER, RELEASE, *VERSIONS)

_UV = UV.path / "bin" / "uv"


def install() -> None:
    for environment in ALL:
        _install(environment)
    _unpack_agent()
    _download_backend()


def install_only(names: list[str]) -> None:
    for environment in (UV, *_named(names, ALL)):
        _install(environment)


def lock(names: list[str]) -> None:
    """Pin the newest versions that the .in files allow: those that are named, or else all."""
    _install(UV)
    lockable = (*ALL, BACKEND)
    for environment in _named(names, lockable) or lockable:
        print(f"lab: locking {environment.name}", file=sys.stderr)
        python = environment.conda_python or _OLDEST_VERSION
        command: list[str | Path] = [_UV, "pip", "compile", environment.lock.with_suffix(".in")]
        command += ["--upgrade", "--no-annotate", "--custom-compile-command", "make lock"]
        command += ["--python-version", python, "--python-platform", "linux"]
        command += [f"--no-emit-package={package}" for package in environment.left_out]
        run_step(f"lock-{environment.name}", [*command, "--output-file", environment.lock])


def install_conda(folder: Path, packages: list[str]) -> None:
    stamp = folder / "installed-from"
    sources = "\n".join([str(folder), *packages])
    if read(stamp) == sources:
        return
    _install(RATTLER)
    print(f"lab: installing {folder.name}", file=sys.stderr)
    installer = [RATTLER.python, SOURCE / "install_conda.py"]
    run_step(f"install-{folder.name}", [*installer, folder, LAB / "conda-cache", *packages])
    write(stamp, sources)


def _named(names: list[str], environments: tuple[Environment, ...]) -> list[Environment]:
    known = {environment.name: environment for environment in environments}
    if unknown := [name for name in names if name not in known]:
        raise LabError(f"no environment is called {unknown[0]}; choose from {', '.join(known)}")
    return [known[name] for name in names]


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
    is_in_place = python.exists() and read(environment.stamp).startswith(f"{environment.path}\n")
    if environment.conda_python or not is_in_place:
        base = _base_python(environment)
        commands.append([_UV, "venv", "--clear", "--python", base, environment.path])
    commands.append([_UV, "pip", "sync", "--python", python, environment.lock])
    if environment.with_salt_extension:
        commands.append(
            [_UV, "pip", "install", "--python", python, "--no-deps", "--editable", SALT_EXTENSION]
        )
    return commands


def _base_python(environment: Environment) -> Path:
    if not environment.conda_python:
        return Path(sys.executable)
    folder = LAB / f"python{environment.conda_python}"
    install_conda(folder, [f"python={environment.conda_python}"])
    return folder / "bin" / "python"


def _download_backend() -> None:
    if read(BACKEND.stamp) == BACKEND.sources():
        return
    print("lab: installing backend", file=sys.stderr)
    shutil.rmtree(BACKEND.path, ignore_errors=True)
    portable = ["--only-binary=:all:", "--platform=any"]
    run_step("download-backend", [*_download(BACKEND.lock, BACKEND.path), *portable])
    write(BACKEND.stamp, BACKEND.sources())


def _download(pins: Path, folder: Path) -> list[str | Path]:
    return [UV.python, "-m", "pip", "download", "--no-deps", "-r", pins, "--dest", folder]


def _unpack_agent() -> None:
    """Unpack the scripts of heat-agents, which run with the Python of TOOLS."""
    pin, stamp = REQUIREMENTS / "agent.txt", AGENT / "installed-from"
    if read(stamp) == read(pin):
        return
    print("lab: installing agent", file=sys.stderr)
    shutil.rmtree(AGENT, ignore_errors=True)
    run_step("download-agent", _download(pin, AGENT))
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
