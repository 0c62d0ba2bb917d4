"""No part of a hidden value shows, however Heat cuts, escapes or splits it in a failure."""

import base64
import json
import random

import pytest

from harness.stack import template

# No six of these in a row occur in a message by chance.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ0123456789"
SEPARATORS = ["\n", "\t", ":", ",", " ", "'", '"', "\\", "ä", "€", "😀", "\x1b"]
PARAMETER = {"get_param": "secret"}


def generate(rng):
    """Return a secret, and the words in it that must not show."""
    count = rng.choice([2, 3, 30])
    words = ["".join(rng.choices(LETTERS, k=rng.randint(6, 24))) for _ in range(count)]
    return words[0] + ":" + "".join(word + rng.choice(SEPARATORS) for word in words[1:]), words


def in_text(value):
    return {"str_replace": {"template": "settings=VALUE", "params": {"VALUE": value}}}


# Each takes a secret, and returns the parameter's type, its value, and how the template uses it.
USES = {
    "whole": lambda secret: ("string", secret, PARAMETER),
    "split": lambda secret: ("string", secret, {"str_split": [":", PARAMETER, 1]}),
    "pieces": lambda secret: ("string", secret, in_text({"str_split": [":", PARAMETER]})),
    "json": lambda secret: ("json", {"password": secret}, in_text(PARAMETER)),
    "key": lambda secret: ("json", {secret: "admin"}, in_text(PARAMETER)),
    "list": lambda secret: ("comma_delimited_list", secret, in_text(PARAMETER)),
}


def failing(kind, used, when):
    """Heat quotes a value that a constraint refuses: at once, or when a resource gives it."""
    given = used if when == "request" else {"get_attr": ["source", "value"]}
    classes = {"character_classes": [{"class": given}]}
    return template(
        parameters={"secret": {"type": kind, "hidden": True}},
        resources={
            "source": {"type": "OS::Heat::Value", "properties": {"value": used}},
            "user": {"type": "OS::Heat::RandomString", "properties": classes},
        },
        outputs={"used": {"value": used}, "whole": {"value": PARAMETER}},
    )


def shown_of(words, text):
    return [word for word in words if any(word[i : i + 6] in text for i in range(len(word) - 5))]


@pytest.mark.trial("leaks", share=8)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("when", ["request", "action", "rollback"])
@pytest.mark.parametrize("use", USES)
def test_a_generated_failure_shows_no_part_of_a_generated_secret(use, when, seed, stack, heat):
    secret, words = generate(random.Random(f"{use} {when} {seed}"))
    kind, value, used = USES[use](secret)
    args = {"template": failing(kind, used, when), "parameters": {"secret": value}}
    if when == "rollback":
        stack.run(template=template())

    result = stack.run(**args, rollback=when == "rollback")

    assert result.failed and shown_of(words, result.output) == []
    # Heat did quote it, so the search above could have found it.
    if when == "request":
        with pytest.raises(RuntimeError) as refusal:
            heat.create(stack.name, **args)
        assert shown_of(words, str(refusal.value))
    else:
        assert shown_of(words, json.dumps(heat.events(stack.name)))


def test_a_literal_that_a_chain_passes_to_a_hidden_parameter(stack, sandbox):
    literal = base64.b32encode(b"only for the chain").decode()
    link = template(parameters={"password": {"type": "string", "hidden": True}})
    properties = {"resources": ["My::Link"], "resource_properties": {"password": literal}}
    chain = {"type": "OS::Heat::ResourceChain", "properties": properties}
    registry = {"My::Link": str(sandbox.write("link.yaml", link))}

    result = stack.changes(
        template=template(resources={"chain": chain}), environment=[{"resource_registry": registry}]
    )

    assert "resource_properties" in json.dumps(result.diff)
    assert shown_of([literal], result.output) == []
