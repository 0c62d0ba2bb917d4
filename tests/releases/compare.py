"""Finds what today's code lacks of a recording, or does differently."""

import json
import re
from collections.abc import Iterator
from typing import Any

_WORD = r"[\w+/=]"


def differences(recorded: Any, today: Any, path: str) -> Iterator[str]:
    """Yield a line for each difference. A new key is none, except in a mapping that was empty."""
    if isinstance(recorded, dict) and isinstance(today, dict) and recorded:
        for key, value in recorded.items():
            if key in today:
                yield from differences(value, today[key], f"{path} > {key}")
            else:
                yield f"{path} > {key}: is missing"
    elif isinstance(recorded, list) and isinstance(today, list) and len(recorded) == len(today):
        if path.endswith("module_results > requests"):  # They are sent in no fixed order.
            recorded, today = sorted(recorded), sorted(today)
        for index, pair in enumerate(zip(recorded, today, strict=True)):
            yield from differences(*pair, f"{path} > {index}")
    elif not _same(recorded, today):
        yield f"{path}: was {json.dumps(recorded)}, is {json.dumps(today)}"


def common(first: Any, second: Any) -> Any:
    """Merge two runs of one release. A word in which they differ becomes <random LENGTH>."""
    if first == second:
        return first
    if isinstance(first, dict) and first.keys() == second.keys():
        return {key: common(first[key], second[key]) for key in first}
    if isinstance(first, list) and len(first) == len(second):
        return [common(*pair) for pair in zip(first, second, strict=True)]
    if isinstance(first, str) and re.sub(_WORD, "x", first) == re.sub(_WORD, "x", second):
        return re.sub(
            f"{_WORD}+",
            lambda word: word[0] if word[0] == second[slice(*word.span())] else _random(word[0]),
            first,
        )
    raise ValueError(f"two runs differ in more than a random word: {first!r} and {second!r}")


def _random(word: str) -> str:
    return f"<random {len(word)}>"


def _same(recorded: Any, today: Any) -> bool:
    if isinstance(recorded, str) and isinstance(today, str):
        pattern = re.sub(r"<random\\ (\d+)>", lambda n: f"{_WORD}{{{n[1]}}}", re.escape(recorded))
        return bool(re.fullmatch(pattern, today))
    # In Python 1 equals True and 1.0, but a playbook can tell them apart.
    return type(recorded) is type(today) and recorded == today
