"""What differs between versions of ansible-core."""

from __future__ import annotations

import json
from typing import Any

from ansible.module_utils.common import json as ansible_json

_HAS_PROFILES = hasattr(ansible_json, "get_module_encoder")
_PROFILE = "legacy"


def encode_arguments(arguments: dict[str, Any]) -> bytes:
    """Serialise as Ansible does for a module: vault values in clear, dates as text."""
    if _HAS_PROFILES:
        direction = ansible_json.Direction.CONTROLLER_TO_MODULE
        text = json.dumps(arguments, cls=ansible_json.get_module_encoder(_PROFILE, direction))
    else:
        text = json.dumps(arguments, cls=ansible_json.AnsibleJSONEncoder, vault_to_text=True)
    return text.encode()


def parse_result(action: Any, reply: dict[str, Any]) -> dict[str, Any]:
    """Read a module's output as Ansible does."""
    profile = [_PROFILE] if _HAS_PROFILES else []
    parsed = action._parse_returned_data(reply, *profile)
    is_object = hasattr(parsed, "as_result_dict")  # As it is in 2.22.
    result: dict[str, Any] = parsed.as_result_dict(for_round_trip=True) if is_object else parsed
    return result
