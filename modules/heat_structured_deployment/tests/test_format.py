"""Stored format 1. Any difference in the generated stack would deploy users' servers again."""

import json
from pathlib import Path

from harness.proxy import Answer

FORMAT_1 = Path(__file__).with_name("format-1.json")

TASKS = {
    "least": {"server": "id", "config": {"config": {"a": 1}}, "signal_transport": None},
    "most": {
        "servers": {"plain": "id-1", "é needs a hash": "id-2", "third": "id-3"},
        "config": {
            "group": "script",
            "config": {"port": {"input": "port"}, "password": {"input": "password"}},
            "inputs": [{"name": "port", "type": "Number", "default": 80}, "password"],
            "outputs": ["result"],
            "options": {"option": True},
        },
        "input_values": {"port": 81, "password": "not-shown"},
        "secret_inputs": ["password"],
        "input_key": "input",
        "input_values_validate": "STRICT",
        "actions": ["UPDATE", "CREATE", "DELETE"],
        "batch_size": 2,
        "batch_pause": 1.5,
    },
}


def generated(deployment, heat_proxy, task):
    heat_proxy.inject("^POST", Answer(400))
    assert deployment.run(**task).failed
    body = json.loads(heat_proxy.requests[-1].body)
    # A hidden value is sent as text, which Heat reads as the same JSON.
    parameters = body["environment"]["parameters"]
    parameters |= {name: json.loads(v) for name, v in parameters.items() if name != "spec"}
    return {part: body[part] for part in ("template", "environment", "tags")}


def test_the_generated_stack_is_still_format_1(deployment, heat_proxy):
    stacks = {name: generated(deployment, heat_proxy, task) for name, task in TASKS.items()}
    assert stacks == json.loads(FORMAT_1.read_text())
