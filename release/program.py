"""Builds Tenon's program. The same source and Go give the same bytes, in any folder."""

import hashlib
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Kept between builds, so that Go can see that there is nothing to link.
_BUILT = ROOT / "build"
_FLAGS = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w"]


def default_platform() -> str:
    """What Go builds for, such as linux-amd64: this machine, unless GOOS or GOARCH is set."""
    answer = subprocess.check_output(["go", "env", "GOOS", "GOARCH"], cwd=ROOT, text=True)
    return "-".join(answer.split())


def environ_for(platform: str) -> dict[str, str]:
    system, architecture = platform.split("-")
    return os.environ | {"GOOS": system, "GOARCH": architecture, "CGO_ENABLED": "0"}


def build(platform: str) -> Path:
    """Return the static program, under the name that it has in the collection."""
    binary = _BUILT / f"tenon-{platform}"
    command: list[str | Path] = ["go", "build", *_FLAGS, "-o", binary, "./modules/tenon"]
    subprocess.check_call(command, cwd=ROOT, env=environ_for(platform))
    return binary


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
