"""The manual's first steps, followed in their order against the lab."""

import re

from harness import manual


def test_from_the_first_command_to_the_last(sandbox, heat, cloud, kube):
    name = heat.new_name()

    def ours(text):
        text = re.sub(r"(namespace[:=] ?)default", rf"\g<1>{kube.namespace}", text)
        return text.replace("first-steps", name)

    def run(commands, status=0):
        done = sandbox.run("sh", "-ec", ours(commands))
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    run(manual.example("docs/getting-started.md", "heat_stack_info"))
    sandbox.write("network.yaml", manual.example("docs/getting-started.md", "OS::Neutron::Net"))
    assert run(manual.example("docs/getting-started.md", "tenon lint")) == "0 errors, 0 warnings\n"

    sandbox.write("site.yaml", ours(manual.example("docs/getting-started.md", "cloud.heat_stack")))
    deploy = manual.example("docs/getting-started.md", "playbook site.yaml\n")
    assert "changed=1" in run(deploy)
    subnet, written = cloud.id_of("subnets", name), heat.write_marker(name)
    assert "changed=0" in run(deploy)

    plan = manual.example("docs/getting-started.md", "Plan: ")
    assert plan in run(manual.example("docs/getting-started.md", "-e dns="))
    assert "replace subnet" in run(manual.example("docs/getting-started.md", "-e cidr="), status=2)
    assert heat.write_marker(name) == written

    assert "renamed-by-hand" in run(manual.example("docs/getting-started.md", "subnet set"))
    assert cloud.get("subnets", subnet)["name"] == "renamed-by-hand"
    run(manual.example("docs/getting-started.md", "drift=repair"))
    assert cloud.get("subnets", subnet)["name"] == name

    assert "changed=0" in run(manual.example("docs/getting-started.md", "tenon export"))

    sandbox.write("secret.yaml", ours(manual.example("docs/getting-started.md", "cloud.oc_secret")))
    generate, rotate = manual.example("docs/getting-started.md", "version=2").splitlines()
    shown, first = run(generate), kube.data(name)["password"]
    shown += run(generate)
    assert kube.data(name)["password"] == first
    shown += run(rotate)
    second = kube.data(name)["password"]
    assert second != first
    assert first.decode() not in shown and second.decode() not in shown

    run(manual.example("docs/getting-started.md", "state=absent"))
    assert (heat.show(name), kube.names("secrets")) == (None, [])
