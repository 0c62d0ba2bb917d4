"""Finds the physical hosts of one task's host and delegates, and of no others."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ansible.errors import AnsibleError

from .addresses import ADDRESS_VARIABLES, address_of
from .host_variables import templated
from .skipping_engine import CarefulEngine


def physical_hosts(
    engine: CarefulEngine, task: Any, variables: dict[str, Any]
) -> dict[str, tuple[str, str]]:
    """Return, by physical host, the variable that gives its address and that address."""
    found = {}
    for name in dict.fromkeys(_physical_names(engine, task, variables)):
        # If the task needs an address that fails here, the connection reports the error.
        with suppress(AnsibleError):
            own = templated(variables, variables["inventory_hostname"], name, ADDRESS_VARIABLES)
            if address := address_of(own or {}):
                found[name] = address
    return found


def _physical_names(engine: CarefulEngine, task: Any, variables: dict[str, Any]) -> Iterator[str]:
    if "physical_host" in variables:
        yield str(engine.value(variables["physical_host"], variables))
    for delegate in _delegates(engine, task, variables):
        with suppress(AnsibleError):
            if delegate in variables["hostvars"]:
                yield str(variables["hostvars"][delegate].get("physical_host"))


def _delegates(engine: CarefulEngine, task: Any, variables: dict[str, Any]) -> list[str]:
    if not task.delegate_to:
        return []
    scopes = [variables]
    if isinstance(items := engine.value(task.loop, variables), list):
        scopes = [{**variables, task.loop_control.loop_var: item} for item in items]
    return [str(engine.value(task.delegate_to, scope)) for scope in scopes]
