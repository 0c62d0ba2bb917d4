"""Another host's inventory variables, as a task on that host would see them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ansible import errors
from ansible.template import Templar

Variables = Mapping[str, Any]

# Since ansible-core 2.19, a template that gives `omit` raises.
_OMITTED: Any = getattr(errors, "AnsibleValueOmittedError", ())


def untemplated(task_variables: Variables, host: str) -> Variables | None:
    """Return a host's inventory variables, or None if it is not in the inventory."""
    hostvars: Any = task_variables.get("hostvars", {})
    return hostvars.raw_get(host) if host in hostvars else None


def templated(
    task_variables: Variables, task_host: str, host: str, names: Iterable[str]
) -> Variables | None:
    """Return those of `names` that the inventory sets for `host`, or None if it is not there.

    Unlike in `hostvars[host]`, their templates may use the play's variables and `hostvars`.
    """
    own = untemplated(task_variables, host)
    if own is None:
        return None
    foreign = untemplated(task_variables, task_host) or {}
    of_play = {name: value for name, value in task_variables.items() if name not in foreign}
    templar = Templar(loader=task_variables["hostvars"]._loader, variables={**of_play, **own})
    values = {}
    for name in own.keys() & names:
        with suppress(_OMITTED):
            values[name] = templar.template(own[name])
    return values
