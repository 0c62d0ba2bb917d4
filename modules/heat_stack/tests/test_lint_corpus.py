"""Lint has no error for any template in a folder that real Heat takes: see docs/lint.md."""

import re
from contextlib import suppress

import pytest
import yaml
from heatclient.common import template_format, template_utils

from harness.client import REFUSALS, off_the_web
from harness.corpus import FOLDER, IN_THE_LAB, OWN, TEMPLATES, sample
from harness.lint import judges

# Heat's code for a type whose service the cloud lacks.
NO_SUCH_SERVICE = "99001"


@pytest.fixture(scope="module")
def client():
    with off_the_web() as client:
        yield client


def declarations(template):
    section = template.get("parameters") or template.get("Parameters") or {}
    return {name: fields for name, fields in section.items() if isinstance(fields, dict)}


def values_for(path):
    """Return a value for each parameter that needs one, and the names that nested ones declare."""
    files, top = template_utils.get_template_contents(str(path))
    nested = {}
    for text in files.values():
        with suppress(ValueError, TypeError):
            nested |= declarations(template_format.parse(text))
    values = {}
    for name, fields in [*nested.items(), *declarations(top).items()]:
        in_lab = [v for pattern, v in IN_THE_LAB.items() if re.fullmatch(pattern, name)]
        if in_lab or fields.get("default", fields.get("Default")) is None:
            values[name] = in_lab[0] if in_lab else sample(fields)[0]
    return values, set(nested)


@pytest.mark.needs("nova")
@pytest.mark.parametrize("template", TEMPLATES)
def test_no_error_for_a_template_that_heat_takes(template, client, heat, sandbox, closed_port):
    sandbox.env |= dict.fromkeys(("http_proxy", "https_proxy"), f"http://127.0.0.1:{closed_port}")
    path = FOLDER / template
    try:
        values, nested_names = values_for(path)
    except (*REFUSALS, yaml.YAMLError) as refusal:
        assert FOLDER != OWN
        judges.record({"template": str(path), "client": str(refusal)})
        pytest.skip(f"the client cannot read it: {refusal}")
    given = sandbox.write("given.yaml", {"parameter_defaults": values})
    nested = {name: values[name] for name in values.keys() & nested_names}
    least = sandbox.write("least.yaml", {"parameter_defaults": nested})
    files = ("-t", str(path), "-e", str(given))

    errors = judges.errors(judges.lint(sandbox, path, "-e", given))
    case = {
        "template": str(path),
        "errors": errors,
        "errors_without_values": judges.errors(judges.lint(sandbox, path, "-e", least)),
        "validate": judges.refusal(
            client.template_validate, *files, f"--ignore-errors={NO_SUCH_SERVICE}"
        ),
        "preview": judges.refusal(client.stack_create, "preview", "--dry-run", *files),
    }
    if errors and not case["preview"]:
        case["create"], _ = judges.creation(client, heat, *files)
    judges.record(case)
    if case["preview"] and FOLDER != OWN:
        pytest.skip(f"Heat refuses it: {case['preview']}")
    assert not case["preview"]
    assert case.get("create") or not (errors or case["errors_without_values"])
