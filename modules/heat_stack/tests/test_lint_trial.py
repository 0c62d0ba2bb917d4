"""Seeded mistakes in valid templates, with lint held against real Heat: see docs/lint.md."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest

from harness.client import off_the_web
from harness.lint import judges, mistakes
from harness.lint.tally import verdict

STACKS = Path(__file__).parent / "lint"
FILES = ("-t", "{}/stack.yaml", "-e", "{}/environment.yaml")
BATCHES = {"site": 30, "values": 36, "cloudformation": 6}
BATCH_SIZE = 8

pytestmark = pytest.mark.needs("nova")


@pytest.fixture(scope="module")
def client():
    with off_the_web() as client:
        yield client


def judged(folder, client, heat, sandbox):
    files = [word.format(folder) for word in FILES]
    case = {
        "findings": judges.lint(sandbox, *files[1:]),
        "validate": judges.refusal(client.template_validate, *files),
        "preview": judges.refusal(client.stack_create, "preview", "--dry-run", *files),
    }
    # A create makes the same checks as the preview before it starts.
    failure = (case["preview"], "") if case["preview"] else judges.creation(client, heat, *files)
    return case | dict(zip(("create", "output"), failure, strict=True))


def is_in_place(found, file, mistake):
    line = [*Path(found["file"]).read_text().splitlines(), ""][found["line"] - 1]
    if found["file"] == str(file) and found["line"] in mistake.lines:
        return "changed"
    return "using" if any(mistakes.mentions(line, word) for word in mistake.words) else ""


@pytest.mark.parametrize("name", BATCHES)
def test_the_stacks_are_valid(name, client, heat, sandbox):
    assert not any(judged(STACKS / name, client, heat, sandbox).values())


@pytest.mark.trial("lint", share=2)
@pytest.mark.parametrize(
    ("name", "batch"), [(name, batch) for name, count in BATCHES.items() for batch in range(count)]
)
def test_seeded_mistakes(name, batch, client, heat, sandbox):
    rng, wrong = Random(f"{name}{batch}{os.environ.get('TENON_TRIAL_SEED', '')}"), []
    for number in range(BATCH_SIZE):
        folder = shutil.copytree(STACKS / name, sandbox.root / str(number))
        files = sorted(folder.glob("*.yaml"))
        [file] = rng.choices(files, [file.stat().st_size for file in files])
        mistake = mistakes.make(file.read_text(), rng)
        file.write_text(mistake.text)
        case = judged(folder, client, heat, sandbox)
        for found in case["findings"]:
            found["place"] = is_in_place(found, file, mistake)
        case |= {"stack": name, "file": file.name, "kind": mistake.kind, "path": mistake.path}
        judges.record(case | {"text": mistake.text})
        if verdict(case) in ("false error", "missed"):
            wrong.append(case)
    assert not wrong


def test_the_verdict_finds_planted_faults():
    taken = {"validate": "", "preview": "", "create": "", "output": "", "findings": [], "path": ""}
    refused = taken | {"create": "Unknown Property flavour"}
    error = {"severity": "error", "rule": "unknown-property", "place": "changed"}
    unused = {"severity": "warning", "rule": "unused-parameter", "place": "changed"}
    assert verdict(taken) == "harmless"
    assert verdict(taken | {"findings": [error]}) == "false error"
    assert verdict(refused) == verdict(refused | {"findings": [unused]}) == "missed"
    elsewhere = error | {"severity": "warning", "place": ""}
    assert verdict(refused | {"findings": [elsewhere]}) == "missed"
    assert verdict(refused | {"findings": [error]}) == "error"
