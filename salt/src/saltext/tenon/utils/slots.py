"""Fills the slots that read a stack's output, at the depths where Salt leaves them as text."""

from __future__ import annotations

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from salt.exceptions import CommandExecutionError

from saltext.tenon.utils.errors import FrontError

# No other function is called: Salt has already filled the upper levels, and that data is not code.
PREFIX = "__slot__:salt:heat.output("


def fill(value: Any, functions: Mapping[str, Any]) -> Any:
    if isinstance(value, Mapping):
        return {key: fill(inner, functions) for key, inner in value.items()}
    if isinstance(value, list):
        return [fill(inner, functions) for inner in value]
    if isinstance(value, str) and value.startswith(PREFIX):
        return _evaluate(value, functions)
    return value


def _evaluate(slot: str, functions: Mapping[str, Any]) -> Any:
    # Slow to import, and already loaded whenever a state runs.
    from salt.state import State

    try:
        # Salt's own method is private, but only it gives a slot the same meaning at every depth.
        filled = State._State__eval_slot(SimpleNamespace(functions=functions), slot)
    except CommandExecutionError as error:
        raise FrontError(f"Cannot fill {slot}: {error}") from None
    if filled == slot:
        raise FrontError(f"Cannot fill {slot}: it is not a call such as heat.output(STACK, NAME).")
    return filled
