"""A release's folder, and the recordings in it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
import yaml

HERE = Path(__file__).parent
_WIDTH = 160


@dataclass(frozen=True)
class Release:
    version: str

    @property
    def folder(self) -> Path:
        return HERE / self.version

    @property
    def accepted(self) -> dict[str, list[str]]:
        return yaml.safe_load((self.folder / "accepted.yaml").read_text()) or {}

    def has_script(self, name: str) -> bool:
        return any(self.folder.glob(f"scripts/{name}.*"))

    def names(self, kind: str) -> list[str]:
        """Return the names of the recordings in the folder `kind`."""
        return sorted(file.stem for file in self.folder.glob(f"{kind}/*.json"))

    def read(self, recording: str) -> Any:
        return json.loads((self.folder / f"{recording}.json").read_text())

    def write(self, recording: str, content: Any) -> None:
        file = self.folder / f"{recording}.json"
        file.parent.mkdir(exist_ok=True)
        file.write_text(_compact(content) + "\n")


def recorded() -> list[Release]:
    """Return the releases, oldest first."""
    versions = [folder.name for folder in HERE.glob("[0-9]*")]
    return [Release(v) for v in sorted(versions, key=lambda v: [int(n) for n in v.split(".")])]


def recordings(kind: str) -> list[Any]:
    """Return a test case, of a release and a name, for each recording in the folders `kind`."""
    return [
        pytest.param(release, name, id=f"{release.version}-{name}")
        for release in recorded()
        for name in release.names(kind)
    ]


def filled(sample: Any, **values: str) -> Any:
    """Return a sample with values in place of its $NAMES."""
    text = json.dumps(sample)
    for name, value in values.items():
        text = text.replace(f"${name}", value)
    return json.loads(text)


def _compact(value: Any, indent: str = "") -> str:
    """Return JSON in which whatever fits on a line takes only one."""
    line, deeper = json.dumps(value, ensure_ascii=False), indent + " "
    if len(line) <= _WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        items = [f"{_compact(key)}: {_compact(item, deeper)}" for key, item in value.items()]
    else:
        items = [_compact(item, deeper) for item in value]
    return f"{line[0]}\n{deeper}" + f",\n{deeper}".join(items) + f"\n{indent}{line[-1]}"
