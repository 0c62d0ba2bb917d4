"""A list that never ends is refused."""

import itertools
import json
import math

import pytest

from faults.subjects import Config, NodeGroupTemplate, Secret
from harness.proxy import Answer


def flavors(number):
    links = [{"rel": "next", "href": f"/flavors?marker={number}"}]
    return {"flavors": [{"id": str(number)}], "flavors_links": links}


def configs(number):
    return {"software_configs": [{}] * 499 + [{"id": str(number)}]}


def secrets(number):
    return {"kind": "SecretList", "items": [], "metadata": {"continue": str(number)}}


@pytest.mark.parametrize(
    ("subject", "service", "page", "args"),
    [
        (NodeGroupTemplate, "compute", flavors, {}),
        (Config, "orchestration", configs, {}),
        (Secret, "kubernetes", secrets, {"state": "list", "name": None, "data": None}),
    ],
    indirect=["subject"],
)
def test_a_list_without_end(subject, service, page, args, cli):
    numbers = itertools.count()
    proxy = subject.proxies[service]
    proxy.inject("^GET", lambda _: Answer(200, json.dumps(page(next(numbers))).encode()), math.inf)
    result = cli.run(subject.module, subject.args(0) | args)
    assert "past the limit of 1000 pages" in result.outcome
    assert not result.changed and len(proxy.requests) == 1000
