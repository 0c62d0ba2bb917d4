"""Awkward templates, against what real Heat made of them."""

import json
from pathlib import Path

import pytest

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expected.json"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case, stack, heat):
    expected = json.loads((case / "expected.json").read_text().replace("file:///CASE/", ""))
    parameters = case / "parameters.json"
    args = {
        "template": str(case / "template.yaml"),
        "environment": [str(path) for path in sorted(case.glob("env-*.yaml"))],
        "parameters": json.loads(parameters.read_text()) if parameters.exists() else {},
    }

    result = stack.changes(**args)

    shown = {k: v for k, v in stack.shown("parameters").items() if not k.startswith("OS::")}
    found = {
        "outputs": stack.outputs,
        "shown_parameters": shown,
        "stored_environment": heat.environment(stack.name),
        "stored_template": heat.template(stack.name),
        "stored_files": sorted(set(heat.files(stack.name)) - {"tenon:hidden-parameters"}),
    }
    if "metadata" in expected:
        ours = f"{stack.name}/{stack.shown('id')}"
        configs = heat.request("GET", "/software_deployments/metadata/case-server")["metadata"]
        found["metadata"] = [
            json.loads(
                json.dumps({key: config[key] for key in expected["metadata"][0]}).replace(
                    ours, "case-structured-deployment/STACK_ID"
                )
            )
            for config in configs
            if ours in json.dumps(config)
        ]
    # As text, since Python takes 1, 1.0 and True for equal.
    assert _text(found) == _text(expected)
    assert _text(result.raw["outputs"]) == _text(expected["outputs"])
    stack.stays(**args)


def _text(value):
    return json.dumps(value, sort_keys=True, indent=1)
