"""The end of `make build`: give the built program its names, and its place in the collection.

Usage: place_binary.py BUILT COLLECTION_BINARY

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

from layout import ROOT, write


def _place(source: Path, target: Path, make: Callable[[Path, Path], object]) -> None:
    if target.exists() and (target.samefile(source) or filecmp.cmp(source, target, shallow=False)):
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    make(source, draft)
    draft.replace(target)


def main() -> None:
    built, collection_binary = (Path(argument) for argument in sys.argv[1:])
    tenon = ROOT / "bin" / "tenon"
    _place(built, tenon, shutil.copy)
    for module in subprocess.check_output([tenon, "list"], text=True).splitlines():
        _place(tenon, tenon.with_name(module), os.link)

    _place(tenon, collection_binary, os.link)
    digest = hashlib.sha256(collection_binary.read_bytes()).hexdigest()
    write(collection_binary.with_name(collection_binary.name + ".sha256"), digest)


if __name__ == "__main__":
    main()
