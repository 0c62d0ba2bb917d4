"""The lab's Python environments, installed from their lock files."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from layout import LAB, LOGS, ROOT, SOURCE, LabError, read, write

OLDEST_PYTHON = (3, 11)
_OLDEST_VERSION = "{}.{}".format(*OLDEST_PYTHON)
REQUIREMENTS = SOURCE / "requirements"
SALT_EXTENSION = ROOT / "salt"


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

    def install(self) -> None:
        if self.is_current():
            return
        if sys.version_info < OLDEST_PYTHON:
            raise LabError(
                f"Keystone and Heat need Python {_OLDEST_VERSION}; name one with `make PYTHON=...`"
            )
        if self is not UV:
            UV.install()
        print(f"lab: installing {self.name}", file=sys.stderr)
        sources = self.sources()
        for command in _install_commands(self):
            run_step(f"install-{self.name}", command)
        write(self.stamp, sources)


@dataclass(frozen=True)
class CondaPrograms:
    """The packages from conda-forge that requirements/NAME.txt lists."""

    name: str

    @property
    def path(self) -> Path:
        return LAB / self.name

    @property
    def bin(self) -> Path:
        return self.path / "bin"

    @property
    def pins(self) -> str:
        return read(REQUIREMENTS / f"{self.name}.txt")

    def install(self) -> None:
        lines = self.pins.splitlines()
        install_conda(self.path, [line for line in lines if line and not line.startswith("#")])


PROGRAMS = CondaPrograms("programs")
UV = Environment("uv")
SERVICES = Environment("services")
CLOUD = Environment("cloud")
OLD_HEAT = Environment("old-heat", conda_python="3.7")
SAHARA = Environment("sahara")
# Salt works without timelib, which needs a C compiler.
DEMO = Environment("demo", with_salt_extension=True, left_out=("timelib",))
TOOLS = Environment("tools", with_salt_extension=True, left_out=("timelib",))
SALT_3006 = Environment("salt3006", with_salt_extension=True, left_out=("timelib",))
SALT_PEERS = Environment("salt-peers", left_out=("timelib",))
PEERS = Environment("peers", left_out=("ansible-core",))
RATTLER = Environment("rattler")
RELEASE = Environment("release")
LINT = Environment("lint")
OLDEST = Environment("oldest", left_out=("timelib",), conda_python="3.10")
MIDDLE = Environment("middle")
NEWEST = Environment("newest", left_out=("timelib",), conda_python="3.14")
# Only downloaded, as wheels that suit every Python from the oldest on.
BACKEND_PINS = Environment("backend", conda_python=OLDEST.conda_python)
VERSIONS = (OLDEST, MIDDLE, NEWEST)
_LOCKED = (
    *(UV, RATTLER, SERVICES, CLOUD, OLD_HEAT, SAHARA),
    *(DEMO, TOOLS, SALT_3006, SALT_PEERS, PEERS),
    *(LINT, RELEASE, BACKEND_PINS, *VERSIONS),
)

_UV = UV.path / "bin" / "uv"


def lock(names: list[str]) -> None:
    """Pin the newest versions that the .in files allow: those that are named, or else all."""
    UV.install()
    for environment in _named(names) or _LOCKED:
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
    RATTLER.install()
    print(f"lab: installing {folder.name}", file=sys.stderr)
    installer = [RATTLER.python, SOURCE / "install_conda.py"]
    run_step(f"install-{folder.name}", [*installer, folder, LAB / "conda-cache", *packages])
    write(stamp, sources)


def _named(names: list[str]) -> list[Environment]:
    known = {environment.name: environment for environment in _LOCKED}
    if unknown := [name for name in names if name not in known]:
        raise LabError(f"no environment is called {unknown[0]}; choose from {', '.join(known)}")
    return [known[name] for name in names]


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


def run_step(step: str, command: list[str | Path]) -> None:
    LOGS.mkdir(parents=True, exist_ok=True)
    log = LOGS / f"{step}.log"
    with log.open("wb") as output:
        result = subprocess.run(command, cwd=LAB, stdout=output, stderr=output, check=False)
    if result.returncode != 0:
        raise LabError.from_log(f"{step} failed", log)
