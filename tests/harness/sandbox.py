"""One test's folder, home and environment."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

import yaml

from harness import lab

# Only ends a hang; no test depends on how long a command takes.
HANG_SECONDS = 180


def short_folder() -> Path:
    """Make a folder whose path has the same short length for every user, test and TMPDIR.

    Ansible, Salt and ssh put sockets below it, and a socket's path cannot pass 107 bytes.
    """
    return Path(tempfile.mkdtemp(prefix="tenon-", dir="/tmp"))


class Sandbox:
    """Commands run in `root`, which is also the playbook's folder and Salt's base file root."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.root = folder / "work"
        self.home = folder / "home"
        self.tmp = folder / "tmp"
        for path in (self.root, self.home, self.tmp):
            path.mkdir()
        self.env = {**lab.environment(), "HOME": str(self.home), "TMPDIR": str(self.tmp)}

    def write(self, path: str | Path, content: Any) -> Path:
        """Write text or bytes as they are, and anything else as YAML. Return the absolute path."""
        if not isinstance(content, str | bytes):
            content = yaml.safe_dump(content, sort_keys=False)
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def use_clouds(self, **clouds: dict[str, Any]) -> None:
        """Give later commands these clouds in place of the lab's clouds.yaml."""
        self.env["OS_CLIENT_CONFIG_FILE"] = str(self.write("clouds.yaml", {"clouds": clouds}))

    def run(
        self, *command: str | Path, stdin: str = "", env: dict[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            input=stdin,
            cwd=self.root,
            env={**self.env, **(env or {})},
            capture_output=True,
            text=True,
            timeout=HANG_SECONDS,
            check=False,
        )

    def files_holding(self, text: str) -> list[Path]:
        """Return the files that hold `text`, of those that commands left outside `root`."""
        files = [path for top in (self.home, self.tmp) for path in top.rglob("*") if path.is_file()]
        return [file for file in files if text.encode() in file.read_bytes()]
