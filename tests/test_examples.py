"""The examples run. The demo checks each of its own steps."""

import yaml

from harness import lab
from harness.salt import Salt


def test_the_demo_does_what_it_says(sandbox, heat):
    name = heat.new_name()

    demo = sandbox.run(lab.ROOT / "examples/demo.sh", name)

    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert "5. " in demo.stdout
    assert heat.show(name) is None


def test_each_modules_examples_run(ansible, sandbox):
    salt = Salt(sandbox)
    for module in sorted(lab.ROOT.glob("modules/*/examples.yaml")):
        # Fresh names keep runs that share the lab apart.
        prefix = lab.unique_name()
        tasks = yaml.safe_load(module.read_text().replace("example-", f"{prefix}-"))
        states = module.with_suffix(".sls").read_text().replace("example-", f"{prefix}-")
        sandbox.write("example.sls", states)
        results = [*ansible.tasks(tasks), *salt.apply("example")]
        assert [result.outcome for result in results if result.failed] == []
        assert len(results) > len(tasks)
