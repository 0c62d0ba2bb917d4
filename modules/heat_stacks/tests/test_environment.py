"""examples/environment from nothing to a stale review, by the commands of docs/reviewing.md."""

import json
import shutil

import pytest
import yaml

from harness import lab, manual
from harness.killing import kill_at
from harness.salt import Salt

PARTS = ("network", "database", "application")


class AnsibleJobs:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        shutil.copytree(lab.ROOT / "examples/environment", sandbox.root, dirs_exist_ok=True)

    def commands(self, variables):
        self.sandbox.write("variables.yaml", variables)
        review = manual.example("docs/reviewing.md", "ANSIBLE_CALLBACKS_ENABLED")
        apply = manual.example("docs/reviewing.md", "--extra-vars")
        return [f"{command.rstrip()} -e @variables.yaml" for command in (review, apply)]

    def reviewed(self):
        saved = json.loads((self.sandbox.root / "tenon-plan.json").read_text())
        stacks = [task for task in saved["tasks"] if "stack" in task]
        return [task["plan"] for task in stacks], saved["tasks"][-1]["status"] == "changed"


class SaltJobs:
    def __init__(self, sandbox):
        self.sandbox, self.salt = sandbox, Salt(sandbox)
        shutil.copytree(lab.ROOT / "examples/environment", sandbox.root / "environment")
        sandbox.env["SALT_CONFIG_DIR"] = str(sandbox.write("etc/minion", self.salt.config).parent)

    def commands(self, variables):
        self.salt.set_pillar(variables)
        both = manual.example("docs/reviewing.md", "salt-call")
        return both.replace("/srv/plans", str(self.sandbox.root)).splitlines()

    def reviewed(self):
        stacks, secret = json.loads((self.sandbox.root / "shop.json").read_text())["local"].values()
        return list(stacks["plan"]["stacks"].values()), secret["result"] is None


@pytest.mark.trial("environments")
@pytest.mark.parametrize("jobs", [AnsibleJobs, SaltJobs])
def test_an_environments_life(jobs, sandbox, heat, heat_proxy, cloud, kube):
    jobs, site = jobs(sandbox), lab.unique_name()
    network, database, application = names = [f"{site}-{part}" for part in PARTS]
    variables = {"site": site, "site_namespace": kube.namespace}

    def succeeds(command):
        done = sandbox.run("sh", "-c", command)
        assert done.returncode == 0, done.stdout + done.stderr

    def markers():
        return [heat.write_marker(name) for name in names]

    def check_wiring(prefix):
        outputs = heat.outputs(database)
        assert outputs["address"].startswith(prefix)
        server = cloud.get("servers", heat.outputs(application)["server"])
        assert server["metadata"] == {"database": outputs["address"]}
        assert kube.data("database") == {
            "source": f"{outputs['address']}/shop".encode(),
            "password": outputs["password"].encode(),
        }

    try:
        review, apply = jobs.commands(variables)
        succeeds(review)
        plans, secret_changes = jobs.reviewed()
        assert [plan["action"] for plan in plans] == ["create"] * 3 and secret_changes
        assert not any(markers()) and not kube.names("secrets")
        succeeds(apply)
        check_wiring("192.168.10.")

        review, apply = jobs.commands(variables | {"database_cidr": "192.168.20.0/24"})
        before = markers()
        succeeds(review)
        plans, secret_changes = jobs.reviewed()
        assert [
            [(step["name"], step["action"], step["disrupts"]) for step in plan["resources"]]
            for plan in plans
        ] == [
            [("database_subnet", "add", False)],
            [("port", "update", True)],
            [("server", "update", False)],
        ]
        assert [plan["outputs"] for plan in plans] == [["database_subnet"], ["address"], []]
        assert secret_changes and markers() == before

        assert kill_at(heat_proxy, rf"^PUT \S+/{database}/[^/]+$", sandbox, "sh", "-c", apply)
        assert [a != b for a, b in zip(markers(), before, strict=True)] == [True, True, False]
        succeeds(apply)
        check_wiring("192.168.20.")
        holding = sandbox.files_holding(heat.outputs(database)["password"])
        assert {file.name for file in holding} <= {"sls.p"}  # Salt keeps its last run's returns.

        review, apply = jobs.commands(variables | {"database_cidr": "192.168.20.0/24"})
        heat.update(network, parameters={"database_cidr": "192.168.20.0/24"}, tags="by-hand")
        succeeds(apply)  # What has been applied already is ok, whatever became of the stack.
        edited = yaml.safe_load((lab.ROOT / "examples/environment/network.yaml").read_text())
        for copy in sandbox.root.rglob("network.yaml"):
            sandbox.write(copy, edited | {"description": "Reviewed, and then overtaken."})
        succeeds(review)
        heat.update(network, tags="by-hand-again")
        before = markers()
        stale = sandbox.run("sh", "-c", apply)
        message = manual.example("docs/reviewing.md", "is not the one").replace("shop", site)
        assert stale.returncode and message.strip() in " ".join(stale.stdout.split()), stale.stdout
        assert markers() == before
    finally:
        for name in filter(heat.show, reversed(names)):
            heat.wait(name)
            heat.delete(name)


@pytest.mark.trial("environments", share=0)
def test_the_manuals_task_and_lookup(ansible, sandbox, heat, cloud):
    site = lab.unique_name()
    shutil.copytree(lab.ROOT / "examples/environment", sandbox.root, dirs_exist_ok=True)
    tasks = manual.example("docs/environments.md", "tenon.cloud.heat_stacks")
    tasks += manual.example("docs/environments.md", "tenon.cloud.output")
    deploy, read = yaml.safe_load(tasks.replace("shop-", f"{site}-"))
    delete = {"tenon.cloud.heat_stacks": deploy["tenon.cloud.heat_stacks"] | {"state": "absent"}}
    delete["tenon.cloud.heat_stacks"].pop("prevent")

    deployed, address, deleted = ansible.tasks([deploy, read, delete])

    assert (deployed.outcome, deleted.outcome) == ("changed", "changed")
    assert address.message.startswith("192.168.10.")
    assert [heat.show(f"{site}-{part}") for part in PARTS[:2]] == [None, None]
