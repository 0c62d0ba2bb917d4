"""The manual's examples, so that tests run the very text that users read."""

import re
from pathlib import Path

from harness import lab

_FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def pages() -> list[Path]:
    """Return the pages that are written by hand."""
    fronts = [lab.ROOT / folder / "README.md" for folder in (".", "ansible_collection", "salt")]
    return [*fronts, *sorted(lab.ROOT.glob("docs/*.md"))]


def examples(page: Path) -> list[str]:
    return [text for language, text in _FENCED.findall(page.read_text()) if language != "mermaid"]


def example(page: str, words: str) -> str:
    """Return the one example on a page that holds `words`. Give both as literals."""
    [found] = [text for text in examples(lab.ROOT / page) if words in text]
    return found
