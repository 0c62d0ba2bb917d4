"""Where the checkout and its lab are, and the environment that reaches only the lab."""

import functools
import os
import subprocess
import sys
import uuid
from pathlib import Path
from typing import Any

import pytest
import yaml

ROOT = Path(__file__).parents[2]
BIN = ROOT / "bin"
LAB = ROOT / ".lab"

# The set-ups of tests/lab/setups.py. Each is a lab of its own.
SETUPS = ("mysql", "encrypted", "regions", "legacy", "heat11")
# The one that the running test uses, or "" for the plain lab. The fixture `setup` sets it.
setup = ""

# What could lead a test to the machine's own clouds, clusters or settings.
_SCRUBBED = ("OS_", "KUBE", "ANSIBLE_", "SALT_", "XDG_", "TENON_", "REQUESTS_CA_", "CURL_CA_")
_OPENSHIFT_KUBECONFIG = Path("/etc/origin/master/admin.kubeconfig")


def start(service: str) -> None:
    """Start a service and those that it needs, unless they are running."""
    _start(setup, service)


@functools.cache
def _start(name: str, service: str) -> None:
    command = [sys.executable, str(ROOT / "tests/lab"), "up", service]
    done = subprocess.run(
        command, env=os.environ | {"LAB_NAME": name}, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        pytest.fail(done.stderr, pytrace=False)


def environment() -> dict[str, str]:
    """Return the variables of a scrubbed shell that has loaded the lab's env."""
    return _environment(LAB / setup / "env")


@functools.cache
def _environment(file: Path) -> dict[str, str]:
    if _OPENSHIFT_KUBECONFIG.exists():
        pytest.exit(f"tasks would use the cluster in {_OPENSHIFT_KUBECONFIG}, not the lab's")
    for needed, target in ((file, "lab"), (BIN / "tenon", "build")):
        if not needed.exists():
            pytest.fail(f"{needed} is missing: run `make {target}`", pytrace=False)
    scrubbed = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_SCRUBBED) and not name.lower().endswith("_proxy")
    }
    command = ["sh", "-c", '. "$0" && env -0', str(file)]
    listing = subprocess.check_output(command, env=scrubbed, text=True)
    return dict(entry.split("=", 1) for entry in listing.split("\0") if entry)


def cloud(name: str = "lab") -> dict[str, Any]:
    """Return a fresh copy of one of the lab's clouds."""
    start("keystone")
    text = (LAB / setup / "clouds.yaml").read_text()
    clouds: dict[str, dict[str, Any]] = yaml.safe_load(text)["clouds"]
    return clouds[name]


def kubeconfig() -> dict[str, Any]:
    """Return a fresh copy of the lab's kubeconfig."""
    start("kubernetes")
    config: dict[str, Any] = yaml.safe_load(Path(environment()["KUBECONFIG"]).read_text())
    return config


def unique_name() -> str:
    """Return a name that no other test or run uses, valid in OpenStack and Kubernetes."""
    return f"test-{uuid.uuid4().hex[:12]}"
