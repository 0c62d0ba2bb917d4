"""The demo runs the examples, and checks each of its own steps."""

from harness import lab


def test_the_demo_does_what_it_says(sandbox, heat):
    name = heat.new_name()

    demo = sandbox.run(lab.ROOT / "examples/demo.sh", name)

    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert "5. " in demo.stdout
    assert heat.show(name) is None
