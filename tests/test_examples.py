"""The examples run. The demo checks each of its own steps."""

import pytest
import yaml

from harness import lab
from harness.salt import Salt


def test_the_demo_does_what_it_says(sandbox, heat, cloud):
    name = heat.new_name()

    demo = sandbox.run(lab.ROOT / "examples/demo.sh", name)

    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert "6. " in demo.stdout
    assert heat.show(name) is None


@pytest.mark.needs("heat", "sahara")
def test_each_modules_examples_run(ansible, sandbox, kube):
    prefix = lab.unique_name()  # Keeps runs that share the lab apart.
    kube.kubectl("create", "serviceaccount", f"{prefix}-builder", "--namespace=default")

    def read(path):
        return path.read_text().replace("example-", f"{prefix}-")

    # The list of modules has each one after those that it builds on.
    modules = [lab.ROOT / "modules" / name for name in sandbox.run("tenon", "list").stdout.split()]
    tasks = [task for module in modules for task in yaml.safe_load(read(module / "examples.yaml"))]
    results = ansible.tasks(tasks)
    assert len(results) == len(tasks)
    for module in modules:
        sandbox.write("example.sls", read(module / "examples.sls"))
        results += Salt(sandbox).apply("example")
    assert [result.outcome for result in results if result.failed] == []
