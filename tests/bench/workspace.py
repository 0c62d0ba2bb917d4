"""The lab that the shell points at, and the benchmark's own folder in it."""

import fcntl
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[2]
INSTALLED = ROOT / ".lab"
LAB = Path(os.environ.get("OS_CLIENT_CONFIG_FILE", "")).parent
FOLDER = LAB / "bench-files"


def enter() -> None:
    """Give every command from here on a home of its own, for its caches."""
    if not LAB.is_relative_to(INSTALLED):
        sys.exit("bench: no lab is in use; run `make bench`, or `. .lab/bench/env` first")
    home = FOLDER / "home"
    home.mkdir(parents=True, exist_ok=True)
    # Two runs would share files and count each other's requests. The lock lasts until exit.
    fcntl.flock(os.open(FOLDER, os.O_RDONLY), fcntl.LOCK_EX)
    os.environ.update(HOME=str(home), XDG_CACHE_HOME=str(home / ".cache"))


def start_nova() -> None:
    """Only the sections that need Nova start it, so the others are spared its background work."""
    name = "" if LAB == INSTALLED else LAB.name
    up = [sys.executable, str(ROOT / "tests/lab"), "up", "nova"]
    subprocess.run(up, env=os.environ | {"LAB_NAME": name}, stdout=sys.stderr, check=True)


def forget_ids() -> str:
    """Return a command that empties Tenon's cache of stacks' ids, as on a new CI runner."""
    return f"rm -f {shlex.quote(str(FOLDER))}/home/.cache/tenon/ids/*"


def write(name: str, content: object) -> Path:
    """Write text as it is, and anything else as JSON, which is also YAML."""
    path = FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def credentials() -> dict[str, Any]:
    clouds = yaml.safe_load((LAB / "clouds.yaml").read_text())["clouds"]
    return dict(clouds["lab"]["auth"])


def bcrypt_rounds() -> str:
    return (LAB / "state/keystone/bcrypt-rounds").read_text()
