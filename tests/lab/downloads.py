"""Python packages that the tests use as files, without installing them."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from environments import BACKEND_PINS, REQUIREMENTS, UV, run_step
from layout import LAB, read, write


@dataclass(frozen=True)
class Download:
    name: str
    pins: Path
    pip_options: tuple[str, ...] = ()
    unpack: bool = False

    def install(self) -> None:
        folder = LAB / self.name
        stamp = folder / "installed-from"
        if read(stamp) == read(self.pins):
            return
        UV.install()
        print(f"lab: installing {self.name}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        pip: list[str | Path] = [UV.python, "-m", "pip", "download", "--no-deps", *self.pip_options]
        run_step(f"download-{self.name}", [*pip, "-r", self.pins, "--dest", folder])
        if self.unpack:
            (archive,) = folder.glob("*.tar.gz")
            tar = ["tar", "--extract", "--no-same-owner", "--strip-components=1"]
            run_step(f"unpack-{self.name}", [*tar, "--file", archive, "--directory", folder])
        write(stamp, read(self.pins))


# The scripts of heat-agents, which run with the Python of the tests.
AGENT = Download("agent", REQUIREMENTS / "agent.txt", unpack=True)
BACKEND = Download("backend", BACKEND_PINS.lock, ("--only-binary=:all:", "--platform=any"))
