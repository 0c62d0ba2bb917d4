"""A folder of templates, and what it takes to create them in the lab."""

import os
import re
from pathlib import Path

import yaml
from heatclient.common import template_format

from harness import lab

OWN = lab.ROOT / "modules/heat_stack/tests/corpus"
FOLDER = Path(os.environ.get("TENON_TEMPLATES", OWN)).resolve()

VERSION = re.compile(rb"heat_template_version|(AWS|Heat)TemplateFormatVersion")
TEMPLATES = sorted(
    str(path.relative_to(FOLDER))
    for path in FOLDER.rglob("*")
    if path.suffix in (".yaml", ".yml", ".json", ".template") and VERSION.search(path.read_bytes())
)

# What a user of the lab would give for a parameter whose name matches. These replace defaults too.
IN_THE_LAB = {
    r"(\w+_)?image(_id|_name)?|ImageId": "debian-12",
    r"(\w+_)?flavor(_name)?|instance_type": "m1.small",
    r"(ssh_)?key(_name|pair)?": "ops",
    r"(public|external)_net(work)?(_id)?": "public",
    r"(private_|tenant_)?net(work)?(_id)?": "private",
    r"(private_)?subnet(_id)?": "private-subnet",
    r"security_group_name": "web",
    r"private_net_cidr": "192.168.7.0/24",
    r"private_net_gateway": "192.168.7.1",
    r"private_net_pool_start": "192.168.7.10",
    r"private_net_pool_end": "192.168.7.200",
}

# For each type, a value for Tenon and the same as typed after the client's --parameter.
SAMPLES = {
    "string": ("example1", "example1"),
    "number": (1, "1"),
    "boolean": (True, "true"),
    "json": ({"key": "value"}, '{"key": "value"}'),
    "comma_delimited_list": (["one", "two"], "one,two"),
}
PASSWORD = "Sample-pass1!"


def sample(schema):
    for constraint in schema.get("constraints", []):
        if not re.fullmatch(constraint.get("allowed_pattern", ".*"), SAMPLES["string"][0]):
            return PASSWORD, PASSWORD
        allowed = constraint.get("allowed_values") or [constraint.get("range", {}).get("min")]
        if allowed[0] is not None:
            return allowed[0], str(allowed[0])
    return SAMPLES.get(schema.get("type"), SAMPLES["string"])


def required_parameters(text):
    return {name: sample(schema) for name, schema in _declared(text) if "default" not in schema}


def lab_parameters(text):
    return required_parameters(text) | {
        name: (value, value)
        for name, _ in _declared(text)
        for pattern, value in IN_THE_LAB.items()
        if re.fullmatch(pattern, name)
    }


def with_networks(text):
    """Give `private` to each server that names no network, which the lab's Heat would refuse."""
    lines = text.splitlines(keepends=True)
    starts = [p.value[0][0].start_mark for p in _servers_without_networks(yaml.compose(text))]
    for start in sorted(starts, key=lambda mark: -mark.line):
        lines.insert(start.line, " " * start.column + "networks: [{network: private}]\n")
    return "".join(lines)


def _servers_without_networks(node):
    """Yield the node of each one's properties."""
    if not isinstance(node, yaml.MappingNode):
        return
    fields = {key.value: value for key, value in node.value}
    if "type" in fields and fields["type"].value == "OS::Nova::Server":
        properties = fields.get("properties")
        if properties and all(key.value != "networks" for key, _ in properties.value):
            yield properties
    else:
        for inner in fields.values():
            yield from _servers_without_networks(inner)


def _declared(text):
    return (template_format.parse(text).get("parameters") or {}).items()
