"""The builds of Tenon that the controller holds."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import sysconfig
from pathlib import Path
from typing import NamedTuple

import yaml
from ansible.errors import AnsibleActionFail

_COLLECTION = Path(__file__).parents[2]

# What `uname -sm` prints, and Go's name for it.
PLATFORMS = {
    "Linux x86_64": "linux-amd64",
    "Linux aarch64": "linux-arm64",
    "Darwin x86_64": "darwin-amd64",
    "Darwin arm64": "darwin-arm64",
}
ANY_PLATFORM = "*"

_INSTALL = (
    "Run `pip install git+URL` on the controller, with the URL of the repository "
    "that was given to ansible-galaxy (it needs Go), or install a wheel of Tenon"
)


class Binary(NamedTuple):
    path: Path
    size: int
    # Names the target's copy. For a bundled build it is the SHA-256 of the content.
    key: str
    is_bundled: bool

    def read(self) -> bytes:
        content = self.path.read_bytes()
        if self.is_bundled and hashlib.sha256(content).hexdigest() != self.key:
            raise AnsibleActionFail(
                f"Cannot upload {self.path}: it does not match its .sha256 file. "
                "Install the collection again."
            )
        return content


def version() -> str:
    """Return the collection's version, whether it is installed or in a checkout."""
    manifest = _COLLECTION / "MANIFEST.json"
    if manifest.exists():
        return str(json.loads(manifest.read_bytes())["collection_info"]["version"])
    return str(yaml.safe_load((_COLLECTION / "galaxy.yml").read_bytes())["version"])


def available(chosen: str) -> dict[str, Binary]:
    """Return the builds at hand, by what `uname -sm` prints where they run."""
    if chosen:
        if not (os.path.isfile(chosen) and os.access(chosen, os.R_OK)):
            raise AnsibleActionFail(
                f"Cannot use tenon_binary: {chosen} is not a readable file on the controller. "
                f"Give the path of a tenon {version()} for this host, or unset the variable."
            )
        return {ANY_PLATFORM: _separate(Path(chosen))}

    found = dict(_BUNDLED)
    if controller() not in found and (command := _installed_command()):
        found[controller()] = _separate(Path(command))
    return found


def controller() -> str:
    """Return what `uname -sm` prints here."""
    return f"{os.uname().sysname} {os.uname().machine}"


def for_platform(builds: dict[str, Binary], platform: str) -> Binary:
    if build := builds.get(ANY_PLATFORM) or builds.get(platform):
        return build
    if not builds:
        raise AnsibleActionFail(
            f"Cannot find tenon {version()}: this copy of the collection has no binaries, "
            f"as when it is installed from git, and there is no tenon on PATH. {_INSTALL}, "
            "or set the variable tenon_binary to the path of one."
        )
    raise AnsibleActionFail(
        f"Cannot run on {platform}: the controller has Tenon only for {', '.join(builds)}. "
        f"Set this host's variable tenon_binary to the path of a tenon {version()} built for it, "
        "or delegate the task to another host."
    )


def unfit(build: Binary, platform: str, said: str) -> AnsibleActionFail:
    """Explain a build that did not answer --version on the target with the collection's version."""
    if said.startswith("tenon "):
        return AnsibleActionFail(
            f"Cannot use {build.path}: it is {said}, and the collection is {version()}. "
            f"{_INSTALL}, or set the variable tenon_binary to the path of a tenon {version()}."
        )
    return AnsibleActionFail(
        f"Cannot use {build.path}: on the target, its --version gave: {said or 'nothing'}. "
        f"Set the variable tenon_binary to the path of a tenon {version()} built for {platform}."
    )


def _bundled() -> dict[str, Binary]:
    found = {}
    for uname, platform in PLATFORMS.items():
        path = _COLLECTION / "bin" / f"tenon-{platform}"
        digest_file = path.with_suffix(".sha256")
        if path.exists() and digest_file.exists():
            digest = digest_file.read_text().strip()
            found[uname] = Binary(path, path.stat().st_size, digest, is_bundled=True)
    return found


# Read on import, which the controller does once for all of its workers.
_BUNDLED = _bundled()


def _installed_command() -> str | None:
    # The second is for a virtual environment that is not activated.
    return shutil.which("tenon") or shutil.which("tenon", path=sysconfig.get_path("scripts"))


def _separate(path: Path) -> Binary:
    """Know a file by its metadata, as hashing its content would slow every task.

    The collection's version is part of the key, so a kept copy has passed the check for it.
    """
    status = path.stat()
    identity = (version(), str(path.resolve()), status.st_size, status.st_mtime_ns)
    key = hashlib.sha256(json.dumps(identity).encode()).hexdigest()
    return Binary(path, status.st_size, key, is_bundled=False)
