"""Chooses whose binary, collection and Salt extension run: this checkout's, or TENON_CHECKOUT's."""

import os
from pathlib import Path

from harness import lab
from harness.salt import Salt
from harness.sandbox import Sandbox

ROOT = Path(os.environ.get("TENON_CHECKOUT") or lab.ROOT).resolve()
BIN = ROOT / "bin"
COLLECTION = ROOT / "ansible_collection"
EXTENSION = ROOT / "salt/src"


def use_in(sandbox: Sandbox) -> None:
    """Put the checkout's binary and collection in place of the lab's."""
    if not (BIN / "tenon").exists():
        raise FileNotFoundError(f"{ROOT} has no binary: run `make build` there")
    collections = sandbox.folder / "collections"
    link = collections / "ansible_collections/tenon/cloud"
    link.parent.mkdir(parents=True)
    link.symlink_to(COLLECTION)
    sandbox.env["ANSIBLE_COLLECTIONS_PATH"] = str(collections)
    sandbox.env["PATH"] = f"{BIN}{os.pathsep}{sandbox.env['PATH']}"


class Minion(Salt):
    """Salt with the checkout's extension in place of the lab's."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__(sandbox)
        self._env["PYTHONPATH"] += f"{os.pathsep}{EXTENSION}"
