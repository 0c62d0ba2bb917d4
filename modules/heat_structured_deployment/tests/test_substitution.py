"""Over generated configs, inputs and keys, the preview is the config that real Heat derives."""

import json
import random

import pytest

SCALARS = [None, True, False, 0, 7, 1.5, "", "é", "1", "a,b"]
DEFAULTS = {
    "String": ["", "text", 5, True],
    "Number": ["", 0, 2.5, "007", "1e3"],
    "Boolean": ["", True, "False"],
    "Json": ["", {"k": {"get_input": "n0"}}, [1, "é"], '{"a":1}'],
    "CommaDelimitedList": ["", "a, b", [1, "x"]],
}
NAMES = [f"n{number}" for number in range(24)]
KNOWN_BEFOREHAND = ["deploy_server_id", "deploy_resource_name", "deploy_signal_transport"]


def data(rng, keys, depth):
    match rng.randrange(6 if depth else 3):
        case 0:
            return rng.choice(SCALARS)
        case 1 | 2:
            name = rng.choice([*NAMES, *KNOWN_BEFOREHAND, "deploy_signal_id", 5, ["n1"]])
            return {rng.choice(keys): name} | rng.choice([{}, {}, {}, {"second": 1}])
        case 3 | 4:
            return [data(rng, keys, depth - 1) for _ in range(3)]
        case _:
            return {rng.choice([*keys, "k", "j"]): data(rng, keys, depth - 1) for _ in range(2)}


def declaration(rng, name):
    kind = rng.choice(list(DEFAULTS))
    return {"name": name, "type": kind, "default": rng.choice([None, *DEFAULTS[kind]])}


@pytest.mark.parametrize(("seed", "key"), [(0, "get_input"), (1, "get_param"), (2, "my key")])
def test_generated_configs(seed, key, deployment):
    rng = random.Random(seed)
    keys = [key, key, key, "get_input", "str_replace"]
    content = {f"e{number}": data(rng, keys, 3) for number in range(150)}
    args = {
        "config": {
            "config": content,
            "inputs": [declaration(rng, name) for name in rng.sample(NAMES, 18)],
        },
        "input_values": {name: data(rng, keys, 1) for name in rng.sample(NAMES, 8)},
        "input_key": key,
        "servers": deployment.servers("a"),
    }

    foreseen = deployment.run(check=True, **args).diff["after"]["servers"]["a"]["config"]
    assert deployment.run(**args).outcome == "changed"

    derived = deployment.metadata("a")["config"]
    assert derived != content
    for name, entry in content.items():
        assert json.dumps(foreseen[name]) == json.dumps(derived[name]), entry
