"""Runs each reader on many texts at once. An answer has a `value` in JSON, or an `error`."""

import json
import subprocess
from pathlib import Path

from harness import lab

HERE = Path(__file__).parent
Answer = dict[str, str]


def build_reader(folder: Path, fault: tuple[str, str, str] | None = None) -> Path:
    """Build Tenon's reader. A fault is a file's name, a text in it, and what replaces that."""
    replaced = {}
    if fault:
        name, right, wrong = fault
        source = lab.ROOT / "shared/base/value" / name
        assert source.read_text().count(right) == 1
        (folder / name).write_text(source.read_text().replace(right, wrong))
        replaced[str(source)] = str(folder / name)
    overlay, reader = folder / "overlay.json", folder / "reader"
    overlay.write_text(json.dumps({"Replace": replaced}))
    command = ["go", "build", "-buildvcs=false", "-overlay", overlay, "-o", reader, "."]
    subprocess.run(command, cwd=HERE / "reader", check=True)
    return reader


def ask_tenon(reader: Path, texts: list[str], folder: Path) -> list[Answer]:
    return _ask([reader], texts, folder)


def ask_heat(texts: list[str], folder: Path) -> list[Answer]:
    lab.start("heat")  # That installs it.
    return _ask([lab.LAB / "services/bin/python", "-I", HERE / "heat_reader.py"], texts, folder)


def _ask(command: list[Path | str], texts: list[str], folder: Path) -> list[Answer]:
    questions, answers = folder / "texts.json", folder / "answers.json"
    questions.write_text(json.dumps(texts))
    subprocess.run([*command, questions, answers], check=True)
    return json.loads(answers.read_text())
