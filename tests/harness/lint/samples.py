"""An environment with which the lab's Heat may take a stranger's template."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from heatclient.common import template_format, template_utils

from harness import lab
from harness.corpus import IN_THE_LAB, SAMPLES

Json = dict[str, Any]

TABLE = lab.ROOT / "shared/openstack/heat/schema/types.jsonl"
SHIPPED = {json.loads(line)["name"] for line in TABLE.read_text().splitlines()}

# What a parameter with no default probably means, by a part of its name.
BY_NAME = {
    r"cidr|prefix$": "192.168.7.0/24",
    r"mac": "fa:16:3e:00:00:01",
    r"(_|^)ip(v4)?(_|$)|address|gateway|dns|pool_(start|end)": "192.168.7.10",
    r"subnet": "private-subnet",
    r"net(work)?(_id|_name)?$": "private",
    r"sec(urity)?_group": "web",
    r"flavor": "m1.small",
    r"key_?(name|pair)": "ops",
    r"port$": "80",
}
TEXTS = ("example1", "Sample1", "Sample-pass1!", "a@example.org", "", "a" * 32, "a" * 38 + "==")


def fits(text: str, constraint: Json) -> bool:
    length = constraint.get("length", {})
    return (
        text in constraint.get("allowed_values", [text])
        and length.get("min", 0) <= len(text) <= length.get("max", len(text))
        and re.fullmatch(constraint.get("allowed_pattern", ".*"), text) is not None
    )


def value_for(name: str, fields: Json) -> Any:
    """Return None to leave a parameter its default."""
    kind, constraints = fields.get("type", fields.get("Type")), fields.get("constraints", [])
    if "AllowedValues" in fields:
        constraints = [{"allowed_values": fields["AllowedValues"]}]
    needs_one = fields.get("default", fields.get("Default")) is None
    allowed = [v for constraint in constraints for v in constraint.get("allowed_values", [])]
    if str(kind).lower() != "string":
        least = [c["range"].get("min", 1) for c in constraints if "range" in c]
        other = SAMPLES.get(kind, SAMPLES["number"])[0]
        return [*allowed, *least, other][0] if needs_one else None
    candidates = [v for pattern, v in IN_THE_LAB.items() if re.fullmatch(pattern, name)]
    if needs_one:
        candidates += [v for pattern, v in BY_NAME.items() if re.search(pattern, name.lower())]
        candidates += [*allowed, *TEXTS]
    return next((v for v in candidates if all(fits(str(v), c) for c in constraints)), None)


def declarations(template: Json) -> Json:
    section = template.get("parameters") or template.get("Parameters") or {}
    return {name: fields for name, fields in section.items() if isinstance(fields, dict)}


def environments_for(path: Path) -> tuple[Json, Json]:
    """The second leaves out the parameters that only the top template declares."""
    files, top = template_utils.get_template_contents(str(path))
    templates, nested = [top], {}
    for text in files.values():
        with suppress(ValueError, TypeError):
            templates.append(template_format.parse(text))
            nested |= declarations(templates[-1])
    values = {name: value_for(name, f) for name, f in (nested | declarations(top)).items()}
    values = {name: v for name, v in values.items() if v is not None}
    # A project's own registry would map these.
    types = set(re.findall(r'"[Tt]ype": "(\w+::[\w:]+)"', json.dumps(templates)))
    registry = {"resource_registry": dict.fromkeys(sorted(types - SHIPPED), "OS::Heat::None")}
    of_nested = {name: v for name, v in values.items() if name in nested}
    return registry | {"parameter_defaults": values}, registry | {"parameter_defaults": of_nested}
