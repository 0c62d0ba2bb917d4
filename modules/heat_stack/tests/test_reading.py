"""Over generated documents, Tenon reads a template as real Heat does."""

import json
import random

import pytest
import yaml

WORDS = [
    *("yes", "No", "ON", "off", "y", "n", "tRue", "True", "~", "null", "NULL", "nULL", "None"),
    *(".inf", "-.Inf", ".NaN", "inf", "2020-01-02", "a", "é", "2020-01-02T03:04:05Z", "0", "1"),
    *("1.0", "0.0", "12345678901234567890123", "1.0e+16", "1.0e-5", "0.0001", "190:20:30.15"),
]
PIECES = [*"001178_.:+-", "0x", "0b", "0o", "e", "e+", "E-", "F", "59", "60"]


class _Loader(yaml.CSafeLoader):
    """Only weeds out the documents that Heat would refuse, so that many can share one stack."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_scalar)


def scalar(rng):
    numeric = "".join(rng.choices(PIECES, k=rng.randint(1, 5)))
    text = rng.choice([rng.choice(WORDS), numeric, numeric])
    return rng.choice(["{}"] * 8 + ["'{}'", '"{}"', "!!str {}", "!!float {}"]).format(text)


def node(rng, indent, anchor):
    pad = "\n" + " " * indent
    match rng.randrange(7 if indent < 8 else 2):
        case 0 | 1:
            return scalar(rng)
        case 2:
            return "[" + ", ".join(scalar(rng) for _ in range(3)) + " ]"
        case 3:
            style = rng.choice(["|", ">", "|-", ">-", "|+"])
            return style + "".join(pad + rng.choice([scalar(rng), "", "# x"]) for _ in range(3))
        case 4:
            return "".join(f"{pad}- {node(rng, indent + 2, anchor + str(i))}" for i in range(2))
        case 5:
            entries = (f"{scalar(rng)}: {node(rng, indent + 2, anchor + str(i))}" for i in range(3))
            return "".join(pad + entry for entry in entries)
        case _:
            key = scalar(rng)
            merged = f"{{{key}: 2, <<: [*{anchor}, {{k: 3, j: 4}}]}}"
            return f"{pad}- &{anchor} {{{key}: 1, k: {scalar(rng)} }}{pad}- {merged}"


def entries(seed):
    rng = random.Random(seed)
    for number in range(600):
        entry = f"  e{number}: {node(rng, 4, f'a{number}x')}\n"
        try:
            yaml.load(entry, _Loader)
        except (yaml.YAMLError, ValueError, IndexError):
            continue
        yield entry


@pytest.mark.parametrize("seed", range(3))
def test_generated_documents(seed, stack, heat):
    body = list(entries(seed))
    assert len(body) > 300
    text = "heat_template_version: 2018-08-31\noutputs:\n it:\n  value:\n   all:\n"
    text += "".join("  " + line for entry in body for line in entry.splitlines(keepends=True))
    twin = heat.new_name()
    heat.create(twin, text)  # As text, so Heat is the one that parses it.

    assert stack.run(template_content=text).outcome == "changed"

    ours, heats = (
        heat.template(name)["outputs"]["it"]["value"]["all"] for name in (stack.name, twin)
    )
    for entry, (key, value) in zip(body, heats.items(), strict=True):
        assert json.dumps(ours[key]) == json.dumps(value), entry
    stack.name = twin
    stack.stays(template_content=text)
