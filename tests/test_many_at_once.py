"""Many hosts, each converging its own stack at the same moment."""

from harness import salt_master
from harness.front import Result
from harness.salt import Salt, state
from harness.sandbox import HANG_SECONDS
from harness.stack import echo


def converges_once(run, heat, names):
    """`run` must give each stack its own name as a parameter, and the second time write nothing."""
    assert [result.outcome for result in run()] == ["changed"] * len(names)
    paths = []
    for name in names:
        stack = heat.show(name)
        assert stack["stack_status"] == "CREATE_COMPLETE"
        assert [output["output_value"] for output in stack["outputs"]] == [name]
        paths.append(f"/stacks/{name}/{stack['id']}/events")

    assert [result.outcome for result in run()] == ["ok"] * len(names)
    for path in paths:
        statuses = {event["resource_status"] for event in heat.request("GET", path)["events"]}
        assert statuses == {"CREATE_IN_PROGRESS", "CREATE_COMPLETE"}


def test_fifty_hosts_on_forks_that_share_a_cold_home(ansible, heat, sandbox):
    names = [heat.new_name() for _ in range(50)]
    inventory = sandbox.write("hosts.yaml", {"all": {"hosts": dict.fromkeys(names)}})
    sandbox.write("stack.yaml", echo(owner={}))
    host = "{{ inventory_hostname }}"
    args = {"name": host, "cloud": "lab", "template": "stack.yaml", "parameters": {"owner": host}}

    def play():
        flags = ["--inventory", str(inventory), "--forks=25"]
        tasks = [{"tenon.cloud.heat_stack": args}]
        return ansible.tasks(tasks, *flags, hosts="all", connection="local")

    converges_once(play, heat, names)


def test_three_minions_of_one_master(heat, sandbox):
    salt = Salt(sandbox)
    names = [heat.new_name() for _ in range(3)]
    sandbox.write("stack.yaml", echo(owner={}))
    minion = "{{ grains.id }}"
    args = {"name": minion, "cloud": "lab", "params": {"owner": minion}, "update": True}
    stack = state("heat.deployed", template="salt://stack.yaml", **args)
    sandbox.write("main.sls", {"stack": stack})

    def apply():
        answers = salt_master.publish(salt, f"--timeout={HANG_SECONDS}", "state.apply", "main")
        assert all(isinstance(answers.get(name), dict) for name in names), answers
        return [Result.from_salt(raw, "") for name in names for raw in answers[name].values()]

    with salt_master.serving(salt), salt_master.minions(salt, names):
        converges_once(apply, heat, names)
