"""Finds Tenon's binary, and sends it one request."""

from __future__ import annotations

import datetime
import json
import logging
import shutil
import subprocess
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from saltext.tenon.utils.errors import FrontError

log = logging.getLogger(__name__)

# The wheel puts the collection, with one binary and its digest, beside this package.
BUNDLED = Path(__file__).parents[3] / "ansible_collections" / "tenon" / "cloud" / "bin"
REMEDY = (
    "Tenon's binary must have the same version as this Salt extension. Put it on the minion's "
    "PATH as `tenon`, or set tenon.binary to its path in the minion's configuration."
)
ANSWERS = {"lacks", "return", "error"}
LINES_IN_A_CRASH_REPORT = 10


def find(configured: str | None) -> str:
    if configured:
        return str(configured)
    if digest_file := next(BUNDLED.glob("tenon-*.sha256"), None):
        return str(digest_file.with_suffix(""))
    if on_path := shutil.which("tenon"):
        return on_path
    raise FrontError(f"Cannot find Tenon's binary. {REMEDY}")


def ask(
    program: str, function: str, request: Mapping[str, Any], popen: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the binary's answer, which has one of the keys in ANSWERS."""
    try:
        done = _run([program, "salt", function], _encode(request), popen)
    except OSError as error:
        raise FrontError(f"Cannot run {program}: {error.strerror}. {REMEDY}") from None

    with suppress(ValueError):
        answer = json.loads(done.stdout)
        if isinstance(answer, dict) and answer.keys() & ANSWERS:
            return answer
    raise FrontError(
        f"{program} ended with exit status {done.returncode} and gave no result for {function}, "
        "so it may have made changes. Run again with test=True to see the current state. "
        f"{REMEDY}\n{done.stderr}".strip()
    )


def _run(
    command: list[str], stdin: bytes, popen: Mapping[str, Any]
) -> subprocess.CompletedProcess[Any]:
    """Run a command and log its progress as it comes. Salt's cmd.run would log its output too."""
    pipe = subprocess.PIPE
    last_lines: deque[str] = deque(maxlen=LINES_IN_A_CRASH_REPORT)
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **popen) as process,
        ThreadPoolExecutor(max_workers=2) as pool,
    ):
        assert process.stdin and process.stdout and process.stderr
        pool.submit(_feed, process.stdin, stdin)
        stdout = pool.submit(process.stdout.read)
        for raw_line in process.stderr:
            line = raw_line.decode(errors="replace").rstrip()
            log.info("%s", line)
            last_lines.append(line)
    return subprocess.CompletedProcess(
        command, process.returncode, stdout.result(), "\n".join(last_lines)
    )


def _feed(pipe: IO[bytes], content: bytes) -> None:
    # A program that exits without reading is reported by its lack of an answer.
    with suppress(BrokenPipeError), pipe:
        pipe.write(content)


def _encode(request: Mapping[str, Any]) -> bytes:
    try:
        return _to_json(request).encode()
    except (TypeError, ValueError):
        # Name the culprit without showing its value, which may be secret.
        given = {**request["settings"], **request.get("pillar", {}), **request["args"]}
        names = ", ".join(name for name, value in given.items() if not _fits_json(value))
        raise FrontError(
            f"Cannot pass {names} to Tenon: only text, finite numbers, booleans, dates, lists "
            "and mappings can be passed. Give binary data in base64, or as a file."
        ) from None


def _fits_json(value: Any) -> bool:
    try:
        _to_json(value)
    except (TypeError, ValueError):
        return False
    return True


def _to_json(value: Any) -> str:
    return json.dumps(value, default=_plain, allow_nan=False)


def _plain(value: Any) -> Any:
    """Convert what YAML, pillar and Salt's own containers add to JSON's types."""
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(type(value).__name__)
