"""The options of the installed ansible-core's ssh connection, as a documentation fragment."""

from __future__ import annotations

import json

from ansible.module_utils.common.yaml import yaml_load
from ansible.plugins.connection import ssh


def _options() -> str:
    options = yaml_load(ssh.DOCUMENTATION)["options"]
    return json.dumps({"options": _without_versions(options)})


def _without_versions(node: object) -> object:
    """ansible-doc would show ansible-core's versions as Tenon's."""
    if isinstance(node, dict):
        return {k: _without_versions(v) for k, v in node.items() if k != "version_added"}
    if isinstance(node, list):
        return [_without_versions(item) for item in node]
    return node


class ModuleDocFragment:
    DOCUMENTATION = _options()
