"""Configs are immutable and their names are not unique; Tenon keeps one, and only its own."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from harness import lab
from harness.proxy import Answer
from harness.scenarios import Step, on_each_setup, on_setups, run_scenarios, through


class Config:
    module = "heat_structured_config"

    def __init__(self, heat):
        self.heat = heat
        self.name = lab.unique_name()
        self.identity = {"name": self.name, "cloud": "lab"}
        first, second = {"a": {"get_input": "x"}}, {"get_param": "é"}
        inputs = ["x", {"name": "port", "type": "Number", "default": "80"}]
        self.create = Step({**self.identity, "config": first}, [(first, [], "Heat::Ungrouped")])
        self.update = Step(
            {**self.identity, "config": second, "inputs": inputs, "outputs": ["o"], "group": "g"},
            [(second, [None, 80], "g")],
        )
        self.unset = Step({**self.identity, "config": second}, [(second, [], "Heat::Ungrouped")])
        self.delete = Step({**self.identity, "state": "absent"}, [])

    def ids(self):
        listed = self.heat.request("GET", "/software_configs")["software_configs"]
        return [config["id"] for config in listed if config["name"] == self.name]

    def read(self, config_id):
        return self.heat.request("GET", f"/software_configs/{config_id}")["software_config"]

    def add(self, **fields):
        body = {"name": self.name, "group": "Heat::Ungrouped", "inputs": [], "outputs": []}
        return self.heat.request("POST", "/software_configs", body | fields)["software_config"][
            "id"
        ]

    def observe(self):
        return [
            (config["config"], [i.get("default") for i in config["inputs"]], config["group"])
            for config in map(self.read, self.ids())
        ]

    def drift(self):
        self.add(config={"drifted": True}, options={"tenon_format": 1})

    def write_marker(self):
        return self.ids()


@pytest.fixture
def config(heat):
    subject = Config(heat)
    yield subject
    for config_id in subject.ids():
        heat.request("DELETE", f"/software_configs/{config_id}")


@pytest.mark.parametrize(
    "front", [through("cli"), through("playbook"), through("salt")], indirect=True
)
def test_shared_scenarios(front, config):
    run_scenarios(front, config)


@on_each_setup
def test_shared_scenarios_on_each_setup(cli, config):
    run_scenarios(cli, config)


@on_setups("mysql")
def test_of_configs_written_in_one_second_the_last_is_kept_and_deployed(cli, config, deployment):
    for version in range(10):
        result = cli.run(config.module, {**config.identity, "config": {"version": version}})
        assert config.ids() == [result.raw["id"]]
    deployment.run(config=config.name, servers=deployment.servers("a"))
    assert deployment.metadata("a")["config"] == {"version": 9}


def test_a_file_is_the_same_as_its_content_and_the_id_is_returned(cli, config, sandbox):
    made = cli.run(config.module, {**config.update.args, "config": {"mode": 420, "on": True}})
    sandbox.write("config.yaml", "'on': yes\nmode: 0644\n")
    again = cli.run(config.module, {**config.update.args, "config": "config.yaml"})
    assert again.outcome == "ok"
    assert [made.raw["id"]] == [again.raw["id"]] == config.ids()


def test_other_peoples_configs_are_left_alone(cli, config):
    content = config.create.args["config"]
    derived = {"inputs": [{"name": "deploy_action", "value": "CREATE"}]}
    theirs = {
        config.add(config=content, options={}),
        config.add(config=content, options={"tenon_format": 1}, **derived),
    }
    assert cli.run(config.module, config.create.args).raw["id"] not in theirs
    assert cli.run(config.module, config.delete.args).outcome == "changed"
    assert set(config.ids()) == theirs


def test_one_in_use_stays(cli, config, heat):
    used = cli.run(config.module, config.create.args).raw["id"]
    body = {"config_id": used, "server_id": config.name, "action": "CREATE", "status": "COMPLETE"}
    deployment = heat.request("POST", "/software_deployments", body)["software_deployment"]
    try:
        assert used in cli.run(config.module, config.update.args).raw["warnings"][0]
        assert cli.run(config.module, config.update.args).outcome == "ok"
        assert "uses it" in cli.run(config.module, config.delete.args).outcome
        assert len(config.ids()) == 2
    finally:
        heat.request("DELETE", f"/software_deployments/{deployment['id']}")


def test_a_long_list_is_paged_through(cli, config, heat_proxy):
    ours = cli.run(config.module, config.create.args).raw["id"]
    newer = config.add(name=lab.unique_name(), config={})

    def full_page(request):
        [limit] = parse_qs(urlsplit(request.path).query)["limit"]
        page = [{"id": newer, "name": "other"}] * int(limit)
        return Answer(200, json.dumps({"software_configs": page}).encode())

    heat_proxy.inject(r"software_configs\?", full_page)
    result = cli.run(config.module, config.create.args)
    config.heat.request("DELETE", f"/software_configs/{newer}")

    assert (result.outcome, result.raw["id"]) == ("ok", ours)
    assert any(f"marker={newer}" in request.path for request in heat_proxy.requests)
