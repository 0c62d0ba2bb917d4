"""Lint has no error for any template in a folder that real Heat takes: see docs/lint.md."""

import pytest
import yaml

from harness.client import REFUSALS, off_the_web
from harness.corpus import FOLDER, OWN, TEMPLATES
from harness.lint import judges
from harness.lint.samples import environments_for

# Heat's code for a type whose service the cloud lacks.
NO_SUCH_SERVICE = "99001"


@pytest.fixture(scope="module")
def client():
    with off_the_web() as client:
        yield client


@pytest.mark.needs("nova")
@pytest.mark.parametrize("template", TEMPLATES)
def test_no_error_for_a_template_that_heat_takes(template, client, heat, sandbox, closed_port):
    sandbox.env |= dict.fromkeys(("http_proxy", "https_proxy"), f"http://127.0.0.1:{closed_port}")
    path = FOLDER / template
    try:
        whole, partial = environments_for(path)
    except (*REFUSALS, yaml.YAMLError) as refusal:
        assert FOLDER != OWN
        judges.record({"template": str(path), "client": str(refusal)})
        pytest.skip(f"the client cannot read it: {refusal}")
    given, least = sandbox.write("given.yaml", whole), sandbox.write("least.yaml", partial)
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
    failure = case.get("create", "")
    is_confirmed = (
        failure and not judges.NEEDS_A_CLOUD.search(failure) and "imed out" not in failure
    )
    assert is_confirmed or not (errors or case["errors_without_values"])
