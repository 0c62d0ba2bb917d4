"""The manual's way to adopt a stack that the client made, and to reach its servers."""

import json

import pytest
import yaml

from harness import lab, manual
from harness.stack import template

pytestmark = pytest.mark.trial("versions-inventory")


@pytest.mark.parametrize(
    ("release", "reserved"), [("oldest", "localhost"), ("tools", "all"), ("newest", "tag_a_b")]
)
def test_adopting_a_stack_and_reaching_its_servers(release, reserved, sandbox, heat, cloud):
    name = heat.new_name()
    top = yaml.safe_load((lab.ROOT / "examples/web.yaml").read_text())
    server = {"image": "debian-13", "flavor": "m1.small", "name": reserved}
    server |= {"networks": [{"network": "private"}], "metadata": {"note": "{{ 6 * 7 }}"}}
    inner = template(resources={"server": {"type": "OS::Nova::Server", "properties": server}})
    top["resources"]["admin"] = {"type": "lib/admin.yaml"}
    sandbox.write("lib/admin.yaml", inner)
    create = ["stack", "create", name, "--wait", "--tags=a b", "-t", sandbox.write("top.yaml", top)]
    assert sandbox.run("openstack", *create).returncode == 0
    marker, stem = heat.write_marker(name), name.replace("-", "_")
    sandbox.env["PATH"] = f"{lab.LAB / release / 'bin'}:{sandbox.env['PATH']}"

    adopting = manual.example("docs/operating.md", "tenon export web")
    adopted = sandbox.run("sh", "-ec", adopting.replace("export web", f"export {name}"))
    assert "ok=1 " in adopted.stdout and "changed=0" in adopted.stdout, adopted.stdout
    assert heat.write_marker(name) == marker

    source = manual.example("docs/operating.md", "plugin:").replace("web*", f"{name}*")
    cache = f"cache: true\ncache_plugin: jsonfile\ncache_connection: {sandbox.tmp}\n"
    sandbox.write("heat.yaml", source + cache)

    def listed():
        done = sandbox.run("ansible-inventory", "-i", "heat.yaml", "--list")
        assert done.stderr == ""
        return json.loads(done.stdout, object_hook=unwrapped)

    inventory, members = listed(), [f"{name}-0", f"{name}-1"]
    everyone = [f"{name}.admin.server", *members]
    assert inventory[f"group_{stem}_web"]["hosts"] == members
    for group in (f"stack_{stem}", "tag_a_b"):
        assert inventory[group]["hosts"] == everyone
    for member in members:
        [found] = cloud.named("servers", member)
        [port] = cloud.ports_of(found["id"])
        zone = cloud.get("servers", found["id"])["OS-EXT-AZ:availability_zone"]
        assert member in inventory[f"zone_{zone}"]["hosts"]
        variables = inventory["_meta"]["hostvars"][member]
        assert variables["ansible_host"] == port["fixed_ips"][0]["ip_address"]
        assert variables["ansible_user"] == "debian"

    # The lab's servers do not boot, so the connection is local.
    ping = manual.example("docs/operating.md", "-m ping").replace("_web_web", f"_{stem}_web")
    python = lab.LAB / "tools/bin/python"
    pinged = sandbox.run(
        "sh", "-c", f"{ping.strip()} -c local -e ansible_python_interpreter={python}"
    )
    assert pinged.stdout.count("pong") == 2
    note = ["-i", "heat.yaml", everyone[0], "-m", "debug", "-a", "msg={{ heat.metadata.note }}"]
    assert "6 * 7" in sandbox.run("ansible", *note).stdout

    heat.delete(name)
    assert listed() == inventory
    sandbox.write("heat.yaml", source)
    assert f"stack_{stem}" not in listed()


def unwrapped(mapping):
    """Before 2.19, ansible-inventory wraps the text that is not to be rendered."""
    return mapping.get("__ansible_unsafe", mapping)
