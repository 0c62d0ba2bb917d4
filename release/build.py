"""`make build`: one static program, under each module's name and in the collection.

Files are replaced by renaming, so a program that is running or starting is never half written.
"""

import fcntl
import filecmp
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import program

TENON = program.ROOT / "bin" / "tenon"


def build() -> None:
    built = program.build(program.default_platform())
    if not (TENON.exists() and filecmp.cmp(built, TENON, shallow=False)):
        _replace(TENON, lambda draft: shutil.copy(built, draft))
    for module in subprocess.check_output([TENON, "list"], text=True).split():
        _link(TENON.with_name(module))

    in_collection = program.ROOT / "ansible_collection" / "bin" / built.name
    _link(in_collection)
    digest = program.digest(TENON)
    _replace(in_collection.with_suffix(".sha256"), lambda draft: draft.write_text(digest))


def _link(name: Path) -> None:
    if not (name.exists() and name.samefile(TENON)):
        _replace(name, lambda draft: os.link(TENON, draft))


def _replace(target: Path, make: Callable[[Path], object]) -> None:
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    make(draft)
    draft.replace(target)


if __name__ == "__main__":
    try:
        with open(__file__) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # One build at a time.
            build()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
