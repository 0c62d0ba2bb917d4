"""A folder of templates, and what it takes to create them in the lab."""

import os
import re
from pathlib import Path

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

ABSENT_SERVICES = (
    "Aodh Barbican Blazar Ceilometer Cinder Designate Glance Magnum Manila Mistral Monasca "
    "Neutron Nova Octavia Sahara Senlin Swift Trove Zaqar Zun"
)
# These wait for a signal from a server.
SIGNALLED = "SoftwareDeployment StructuredDeployment WaitCondition"
STAND_INS = {
    "AWS::*": "OS::Heat::None",
    **{f"OS::{service}::*": "OS::Heat::None" for service in ABSENT_SERVICES.split()},
    **{f"OS::Heat::{kind}*": "OS::Heat::None" for kind in SIGNALLED.split()},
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
    declared = template_format.parse(text).get("parameters") or {}
    return {name: sample(schema) for name, schema in declared.items() if "default" not in schema}
