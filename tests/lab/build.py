"""`make build`: one static program, under each module's name and in the collection.

Files are replaced by renaming, so a program that is running or starting is never half written.
"""

import filecmp
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from layout import LAB, ROOT, exclusively, write

# Kept between builds, so that Go can see that there is nothing to link.
BUILT = LAB / "build" / "tenon"
TENON = ROOT / "bin" / "tenon"


def build() -> None:
    flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w"]
    subprocess.check_call(
        ["go", "build", *flags, "-o", BUILT, "./modules/tenon"],
        cwd=ROOT,
        env=os.environ | {"CGO_ENABLED": "0"},
    )
    if not (TENON.exists() and filecmp.cmp(BUILT, TENON, shallow=False)):
        _replace(BUILT, TENON, shutil.copy)
    for module in _words(TENON, "list"):
        _link(TENON.with_name(module))

    system, architecture = _words("go", "env", "GOOS", "GOARCH")
    in_collection = ROOT / "ansible_collection" / "bin" / f"tenon-{system}-{architecture}"
    _link(in_collection)
    write(in_collection.with_suffix(".sha256"), hashlib.sha256(TENON.read_bytes()).hexdigest())


def _link(name: Path) -> None:
    if not (name.exists() and name.samefile(TENON)):
        _replace(TENON, name, os.link)


def _replace(source: Path, target: Path, make: Callable[[Path, Path], object]) -> None:
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    make(source, draft)
    draft.replace(target)


def _words(*command: str | Path) -> list[str]:
    return subprocess.check_output(command, text=True).split()


if __name__ == "__main__":
    try:
        with exclusively("build"):
            build()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
