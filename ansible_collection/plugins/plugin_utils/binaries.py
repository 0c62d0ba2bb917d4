"""The builds of Tenon that the controller holds."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import NamedTuple

from ansible.errors import AnsibleActionFail

FOLDER = Path(__file__).parents[2] / "bin"

# What `uname -sm` prints, and Go's name for it.
PLATFORMS = {
    "Linux x86_64": "linux-amd64",
    "Linux aarch64": "linux-arm64",
    "Darwin x86_64": "darwin-amd64",
    "Darwin arm64": "darwin-arm64",
}


class Binary(NamedTuple):
    path: Path
    digest: str

    def read(self) -> bytes:
        content = self.path.read_bytes()
        if hashlib.sha256(content).hexdigest() != self.digest:
            raise AnsibleActionFail(
                f"Cannot upload {self.path}: it does not match its .sha256 file. "
                "Install the collection again, or run `make build` in a checkout."
            )
        return content


def available() -> dict[str, Binary]:
    """Return the builds at hand, by what `uname -sm` prints where they run."""
    found = {}
    for uname, platform in PLATFORMS.items():
        path = FOLDER / f"tenon-{platform}"
        digest_file = path.with_suffix(".sha256")
        if path.exists() and digest_file.exists():
            found[uname] = Binary(path, digest_file.read_text().strip())
    return found
