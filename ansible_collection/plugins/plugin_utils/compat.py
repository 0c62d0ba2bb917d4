"""What differs between versions of ansible-core."""

from __future__ import annotations

import importlib
from contextlib import suppress
from typing import Any

from ansible.module_utils.common import json as ansible_json

_HAS_PROFILES = hasattr(ansible_json, "get_module_encoder")
_PROFILE = "legacy"

# Chosen on import, which the controller does once for all of its workers.
if _HAS_PROFILES:
    _TO_MODULE = ansible_json.Direction.CONTROLLER_TO_MODULE
    _ENCODER = ansible_json.get_module_encoder(_PROFILE, _TO_MODULE)()
    # The decoder is only loaded here, so that each worker need not load it.
    ansible_json.get_module_decoder(_PROFILE, ansible_json.Direction.MODULE_TO_CONTROLLER)
else:
    _ENCODER = ansible_json.AnsibleJSONEncoder(vault_to_text=True)


def encode_arguments(arguments: dict[str, Any]) -> bytes:
    """Serialise as Ansible does for a module: vault values in clear, dates as text."""
    return str(_ENCODER.encode(arguments)).encode()


def parse_result(action: Any, reply: dict[str, Any]) -> dict[str, Any]:
    """Read a module's output as Ansible does."""
    profile = [_PROFILE] if _HAS_PROFILES else []
    parsed = action._parse_returned_data(reply, *profile)
    is_object = hasattr(parsed, "as_result_dict")  # As it is in 2.22.
    result: dict[str, Any] = parsed.as_result_dict(for_round_trip=True) if is_object else parsed
    return result


def as_data(value: Any) -> Any:
    """Keep a service's text from being rendered as a template. Since 2.19 it never is."""
    if _HAS_PROFILES:
        return value
    return importlib.import_module("ansible.utils.unsafe_proxy").wrap_var(value)


def register_secrets(values: list[str]) -> None:
    """Have Ansible mask some values for the rest of the run, as it can since 2.22."""
    with suppress(ImportError):
        importlib.import_module("ansible.module_utils.secrets").register_secrets(values)


def unpack_report(reported: Any) -> tuple[Any, Any, dict[str, Any]]:
    """Return the task, the host and the result that a callback is told of."""
    if hasattr(reported, "result"):  # As it is since 2.19.
        return reported.task, reported.host, dict(reported.result)
    return reported._task, reported._host, reported._result
