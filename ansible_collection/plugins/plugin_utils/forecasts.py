"""Carries what a task in check mode foresees, such as a stack's outputs, to the run's later tasks.

Each task runs in a process of its own, so they share files in the run's temporary folder. Outputs
may be secret, so the files are encrypted with a key that is only in the memory of this run.
"""

from __future__ import annotations

import base64
import hashlib
import json
import multiprocessing
import os
import time
from pathlib import Path
from typing import Any

from ansible import constants
from cryptography.fernet import Fernet

KEY = "_tenon_forecasts"


def load(group: str) -> dict[str, Any]:
    """Return the forecasts of a group of modules. A later forecast replaces an earlier one."""
    merged: dict[str, Any] = {}
    for file in sorted(_folder().glob(f"tenon-*.{group}")):
        merged |= json.loads(_cipher().decrypt(file.read_bytes()))
    return merged


def store(group: str, forecasts: dict[str, Any]) -> None:
    draft = _folder() / f"tenon-{time.monotonic_ns():020}-{os.getpid()}"
    draft.write_bytes(_cipher().encrypt(json.dumps(forecasts).encode()))
    draft.rename(draft.with_suffix(f".{group}"))  # Other hosts' tasks may be reading.


def _folder() -> Path:
    return Path(constants.DEFAULT_LOCAL_TMP)


def _cipher() -> Fernet:
    # Python draws this at random for each program, and its forks inherit it.
    secret = bytes(multiprocessing.current_process().authkey)
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(secret).digest()))
