"""Looks for a value in text and in files, as it is and in base64."""

from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path

_PIECE = 18


def forms(value: str) -> list[str]:
    """Inside a longer text, a value's base64 depends on where it starts."""
    assert len(value) >= _PIECE + 2, "too short to be found in base64"
    pieces = (value[start : start + _PIECE].encode() for start in range(3))
    return [value, *(b64encode(piece).decode() for piece in pieces)]


def shown_in(text: str | bytes, values: Iterable[str]) -> list[str]:
    content = text.encode() if isinstance(text, str) else text
    return [value for value in values if any(form.encode() in content for form in forms(value))]


def files_showing(folders: Iterable[Path], values: list[str]) -> list[Path]:
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return [file for file in files if shown_in(file.read_bytes(), values)]
