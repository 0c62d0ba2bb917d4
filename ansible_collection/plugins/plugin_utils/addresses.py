"""Where a physical host's address comes from."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

ADDRESS_VARIABLES = ("ansible_host", "container_address", "address")


def address_of(variables: Mapping[str, Any]) -> tuple[str, str] | None:
    """Return the name and the value of the first address variable that is set."""
    for name in ADDRESS_VARIABLES:
        if value := variables.get(name):
            return name, str(value)
    return None
