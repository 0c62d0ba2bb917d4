"""What reaches each server, checked against Heat's metadata for it."""

import pytest

from harness import lab
from harness.deployment import Deployment
from harness.scenarios import Step, on_each_setup, on_setups, run_scenarios
from harness.stack import template

CONFIG = {
    "inputs": [{"name": "port", "type": "Number", "default": 80}],
    "config": {"port": {"get_input": "port"}, "extra": {"get_input": "extra"}},
}


class Subject(Deployment):
    def __init__(self, front, heat):
        super().__init__(front, heat)
        base = {**self.identity, "config": CONFIG, "servers": self.servers("a")}
        self.create = Step(base, {"port": 80, "extra": None})
        self.update = Step(
            {**base, "input_values": {"port": 81, "extra": "é"}}, {"port": 81, "extra": "é"}
        )
        self.unset = Step({**base, "input_values": {"port": 81}}, {"port": 81, "extra": None})
        self.delete = Step({**self.identity, "state": "absent"}, None)

    def observe(self):
        return (self.metadata("a") or {}).get("config")

    def drift(self):
        spec = self.heat.environment(self.name)["parameters"]["spec"]
        self.heat.update(self.name, parameters={"spec": spec | {"input_values": {"port": 1}}})


@pytest.mark.trial("fronts")
@pytest.mark.parametrize("front", ["playbook", "salt"], indirect=True)
def test_shared_scenarios(front, heat):
    run_scenarios(front, Subject(front, heat))


@on_each_setup
def test_shared_scenarios_on_each_setup(cli, heat):
    run_scenarios(cli, Subject(cli, heat))


@on_setups("mysql")
def test_a_server_id_has_at_most_36_characters(deployment, heat):
    longest = deployment.name.ljust(36, "x")
    refused = deployment.run(config={"config": {}}, server=longest + "x")
    assert not refused.changed and "in 36 characters" in refused.outcome
    assert heat.show(deployment.name) is None

    assert deployment.run(config={"config": {}}, server=longest).outcome == "changed"
    assert heat.request("GET", f"/software_deployments/metadata/{longest}")["metadata"]


@on_setups("encrypted")
def test_secret_inputs_of_any_type_reach_the_server_encrypted(deployment):
    for values in ({"a": "first secret", "b": [1, {"c": True}]}, {"a": 2.5, "b": "x, y"}):
        args = {
            "config": {"config": {name: {"get_input": name} for name in values}},
            "servers": deployment.servers("a"),
            "input_values": values,
            "secret_inputs": list(values),
        }
        assert [deployment.run(**args).outcome for _ in range(2)] == ["changed", "ok"]
        assert deployment.metadata("a")["config"] == values


def test_the_message_names_the_option_that_differs(deployment):
    args = {"config": {"config": {"a": 1}}, "servers": deployment.servers("a")}
    deployment.run(**args)
    for option, value in (("config", {"config": {"a": 2}}), ("servers", deployment.servers("b"))):
        args[option] = value
        assert deployment.run(**args).message.endswith(f"It differed in its {option}.")


def test_users_data_stays_data(deployment):
    data = [{"get_param": "spec"}, {"str_replace": 1}, {"get_file": "x"}, {"type": "a.yaml"}]
    args = {
        "servers": deployment.servers("get_param", "a.b"),
        "config": {"config": {"if": [data, {"get_input": "get_attr"}]}, "options": data[0]},
        "input_values": {"get_attr": data},
    }
    assert deployment.run(**args).outcome == "changed"
    got = deployment.metadata("get_param")
    assert (got["config"], got["options"]) == ({"if": [data, data]}, data[0])
    assert deployment.run(**args).outcome == "ok"


def test_adding_or_removing_a_server_leaves_the_others_alone(deployment):
    def roll(*labels):
        servers = list(deployment.servers(*labels).values())
        assert deployment.run(config=CONFIG, servers=servers, batch_size=1).outcome == "changed"

    roll("a", "b")
    kept = deployment.metadata("b")["id"]
    roll("c", "b")
    assert deployment.metadata("a") is None and deployment.metadata("c")
    assert deployment.metadata("b")["id"] == kept


def test_strict_names_every_missing_input_before_any_write(deployment, heat):
    places = [{"get_input": name} for name in ("port", "one", "deploy_action", "two")]
    config = {**CONFIG, "config": {"all": places}}
    result = deployment.run(config=config, server="any", input_values_validate="STRICT")
    assert "neither declared nor given: one, two;" in result.outcome
    assert heat.show(deployment.name) is None


def test_secret_inputs_are_masked_and_a_new_value_is_a_change(deployment, heat):
    config = {**CONFIG, "inputs": [{"name": "port", "default": "usual-s3cret"}]}

    def deploy(secret):
        return deployment.run(
            config=config,
            servers=deployment.servers("a"),
            input_values={"extra": secret},
            secret_inputs=["extra", "port"],
        )

    results = [deploy("old-s3cret"), deploy("old-s3cret"), deploy("new-s3cret")]

    assert [result.outcome for result in results] == ["changed", "ok", "changed"]
    shown = {"port": "******", "extra": "****** (changed)"}
    assert results[2].diff["after"]["servers"]["a"]["config"] == shown
    assert deployment.metadata("a")["config"] == {"port": "usual-s3cret", "extra": "new-s3cret"}
    stored = [heat.show(deployment.name), heat.template(deployment.name)]
    assert "s3cret" not in f"{[result.output for result in results]} {stored}"
    misspelt = deployment.run(config=CONFIG, server="any", secret_inputs=["prot"])
    assert 'did you mean "port"' in misspelt.outcome


def test_a_stored_config_is_copied(deployment, cli):
    stored = {"name": lab.unique_name(), "cloud": "lab"}
    args = {"config": stored["name"], "servers": deployment.servers("a")}
    preview = deployment.run(check=True, **args)
    assert preview.outcome == "changed" and "create it first" in preview.raw["warnings"][0]
    assert "create it first" in deployment.run(**args).outcome

    config_id = cli.run("heat_structured_config", stored | CONFIG).raw["id"]
    assert deployment.run(**args).outcome == "changed"
    assert deployment.run(**args | {"config": config_id}).outcome == "ok"
    assert cli.run("heat_structured_config", stored | {"state": "absent"}).outcome == "changed"
    assert deployment.run(**args | {"config": CONFIG}).outcome == "ok"
    assert deployment.metadata("a")["options"] == {}


@pytest.mark.parametrize(
    ("tags", "words"), [("other", "not a deployment"), ("tenon-structured-deployment-2", "later")]
)
def test_a_stack_that_is_not_this_tenons_is_never_touched(tags, words, deployment, heat):
    heat.create(deployment.name, template(), tags=tags)
    marker = deployment.write_marker()
    assert words in deployment.run(config=CONFIG, server="any").outcome
    assert words in deployment.run(state="absent").outcome
    assert deployment.write_marker() == marker


def test_an_input_that_becomes_secret_and_a_change_that_no_action_sends(deployment):
    args = {"config": CONFIG, "servers": deployment.servers("a"), "actions": ["CREATE"]}
    deployment.run(**args, input_values={"extra": "pin1"})
    result = deployment.run(**args, input_values={"extra": "pin2"}, secret_inputs=["extra"])
    assert "pin" not in result.output
    assert "do not get this change" in result.raw["warnings"][0]
    assert deployment.metadata("a")["config"]["extra"] == "pin1"
