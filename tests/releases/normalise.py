"""Takes out of a result whatever differs from one run or one lab to the next."""

import json
import re
from typing import Any

_PATTERNS = {
    r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{32}\b": "<id>",
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?": "<time>",
    r"(?<=127\.0\.0\.1:)\d+": "<port>",
    r'(?<="resourceVersion": ")\d+': "<version>",
}
# The examples' own server ids, and a template's checksum, only look like generated ids.
_FIXED = re.compile(r'(7e1d0c52-[-0-9a-f]+|"checksum": "\w+")')
# Ansible and Salt add these themselves.
_NOT_TENONS = re.compile(r"_.*|exception|invocation|deprecations|start_time|duration")


def normalise(value: Any, names: dict[str, str]) -> Any:
    """Replace each of `names` by its value, and then ids, times, ports and versions."""
    text = json.dumps(value)
    for name, replacement in names.items():
        text = text.replace(name, replacement)
    parts = _FIXED.split(text)
    for pattern, replacement in _PATTERNS.items():
        parts[::2] = [re.sub(pattern, replacement, part) for part in parts[::2]]
    return json.loads("".join(parts))


def promised(result: Any) -> Any:
    """Return a task's or a state's result, less the wording of its errors and warnings."""
    if not isinstance(result, dict):
        return result
    kept = {key: value for key, value in result.items() if not _NOT_TENONS.fullmatch(key)}
    if kept.get("failed") or kept.get("result") is False:
        kept |= {key: "<error>" for key in ("msg", "comment") if kept.get(key)}
    if kept.get("warnings"):
        kept["warnings"] = "<warnings>"
    # The requests that `debug` lists are sent side by side, in no fixed order.
    if requests := kept.get("module_results", {}).get("requests"):
        kept["module_results"] = kept["module_results"] | {"requests": sorted(requests)}
    return kept
