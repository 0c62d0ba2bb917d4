"""Finds a state's slots, and fills those of Tenon's functions that Salt leaves as text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from salt.exceptions import CommandExecutionError

from saltext.tenon.utils.errors import FrontError

# Only these are filled. Salt has already filled the upper levels, so a deeper slot may have come
# from data, and data must not be able to call any function.
FILLED = ("__slot__:salt:heat.output(", "__slot__:salt:oc_secret.get(")


def find(value: Any, path: tuple[str, ...] = ()) -> Iterator[dict[str, Any]]:
    """Yield the keys that lead to each slot, the name of its function, and what it appends."""
    if isinstance(value, str):
        if value.startswith("__slot__:"):
            function = value.partition("(")[0].rpartition(":")[2]
            yield {"path": path, "function": function, "suffix": value.partition("~")[2].strip()}
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            yield from find(inner, (*path, str(key)))
    elif isinstance(value, Sequence) and not isinstance(value, bytes):
        for index, inner in enumerate(value):
            yield from find(inner, (*path, str(index)))


def fill(value: Any, functions: Mapping[str, Any]) -> Any:
    if isinstance(value, Mapping):
        return {key: fill(inner, functions) for key, inner in value.items()}
    if isinstance(value, list):
        return [fill(inner, functions) for inner in value]
    if isinstance(value, str) and value.startswith(FILLED):
        return _evaluate(value, functions)
    return value


def _evaluate(slot: str, functions: Mapping[str, Any]) -> Any:
    # Slow to import, and already loaded whenever a state runs.
    from salt.state import State

    try:
        # Salt's own method is private, but only it gives a slot the same meaning at every depth.
        filled = State._State__eval_slot(SimpleNamespace(functions=functions), slot)
    except CommandExecutionError as error:
        raise FrontError(f"Cannot fill the slot {slot}: {error}") from None
    if filled == slot:
        raise FrontError(
            f"Cannot fill the slot {slot}: Salt cannot parse it. "
            "Write it in the form __slot__:salt:heat.output(STACK, OUTPUT)."
        )
    return filled
