"""What differs between ansible-core before and since 2.19."""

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
    result: dict[str, Any] = action._parse_returned_data(reply, *profile)
    return result
