"""Lays out the collection as it is shipped, in the tarball and in a wheel."""

import shutil
from pathlib import Path

import program


def stage(folder: Path, binaries: list[Path]) -> None:
    left_out = shutil.ignore_patterns("bin", "__pycache__", ".*")
    shutil.copytree(program.ROOT / "ansible_collection", folder, ignore=left_out)
    (folder / "bin").mkdir()
    for binary in binaries:
        copy = folder / "bin" / binary.name
        shutil.copy(binary, copy)
        copy.with_suffix(".sha256").write_text(program.digest(copy))
