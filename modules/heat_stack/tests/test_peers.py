"""Stacks that the openstack client or openstack.cloud.stack made, and playbooks written for it."""

import shutil

import pytest

from harness.ansible import Playbook

FILES = {
    "top.yaml": """\
heat_template_version: 2018-08-31
parameters:
  greeting: {type: string}
  colour: {type: string}
  size: {type: number}
resources:
  config:
    type: OS::Heat::SoftwareConfig
    properties:
      config: {get_file: scripts/boot.sh}
  nested: {type: parts/middle.yaml}
  mapped: {type: My::Leaf}
  group:
    type: OS::Heat::ResourceGroup
    properties:
      count: 1
      resource_def: {type: parts/leaf.yaml}
  greeter:
    type: OS::Heat::SoftwareConfig
    properties:
      config: {get_param: greeting}
outputs:
  given:
    value: [{get_param: greeting}, {get_param: colour}, {get_param: size}]
  note:
    value: |
      The end of the file.
""",
    "parts/middle.yaml": """\
heat_template_version: 2018-08-31
resources:
  token: {type: OS::Heat::RandomString}
  inner: {type: leaf.yaml}
""",
    "parts/leaf.yaml": """\
heat_template_version: 2018-08-31
resources:
  token: {type: OS::Heat::RandomString}
  config:
    type: OS::Heat::SoftwareConfig
    properties:
      config: {get_file: ../scripts/boot.sh}
""",
    "scripts/boot.sh": "#!/bin/sh\necho 'héllo'\n",
    "env/base.yaml": """\
resource_registry:
  My::Leaf: ../parts/leaf.yaml
parameters: {colour: grey, size: 2}
""",
    "env/site.yaml": "parameters: {colour: red}\n",
}

# Heat replaces a config whose text changes by as little as its last newline.
LAST_IN_THE_FILE = """\
  last:
    type: OS::Heat::SoftwareConfig
    properties:
      config: |
        #!/bin/sh
        exec worker
"""


def arguments(folder, name, greeting="hello"):
    return {
        "name": name,
        "template": str(folder / "top.yaml"),
        "environment": [str(folder / "env/base.yaml"), str(folder / "env/site.yaml")],
        "parameters": {"greeting": greeting},
        "tags": "web,blue",
    }


def client(sandbox, verb, args):
    flags = [f"--environment={path}" for path in args["environment"]]
    flags += [f"--parameter={name}={value}" for name, value in args["parameters"].items()]
    flags += ["--template", args["template"], "--tags", args["tags"]]
    done = sandbox.run("openstack", "stack", verb, *flags, args["name"])
    assert done.returncode == 0, done.stderr


def made_by_client(sandbox, stacks):
    for args in stacks:
        client(sandbox, "create", args)


def made_by_module(sandbox, stacks):
    results = Playbook(sandbox).tasks([{"openstack.cloud.stack": args} for args in stacks])
    assert [result.outcome for result in results] == ["changed"] * len(stacks)


def physical_ids(heat, stack, path=""):
    """Return the id of each resource at every depth, by its path."""
    ids = {}
    for resource in heat.resources(stack):
        place = f"{path}/{resource['resource_name']}"
        ids[place] = resource["physical_resource_id"]
        if any(link["rel"] == "nested" for link in resource["links"]):
            ids |= physical_ids(heat, ids[place], place)
    return ids


def replaced(heat, name, before):
    assert heat.wait(name)["stack_status"] == "UPDATE_COMPLETE"
    after = physical_ids(heat, name)
    assert after.keys() == before.keys()
    return {place for place in before if before[place] != after[place]}


@pytest.fixture
def folder(sandbox):
    for path, text in FILES.items():
        sandbox.write(f"theirs/{path}", text)
    return sandbox.root / "theirs"


@pytest.mark.parametrize("make", [made_by_client, made_by_module])
def test_a_peers_stack_is_adopted_and_updated_as_the_client_would(make, folder, cli, heat, sandbox):
    sandbox.write("theirs/parts/middle.yaml", FILES["parts/middle.yaml"] + LAST_IN_THE_FILE)
    elsewhere = shutil.copytree(folder, sandbox.root / "another machine/ours")
    name, twin = heat.new_name(), heat.new_name()
    make(sandbox, [arguments(folder, name), arguments(folder, twin)])
    assert {heat.wait(stack)["stack_status"] for stack in (name, twin)} == {"CREATE_COMPLETE"}
    before, twin_before = physical_ids(heat, name), physical_ids(heat, twin)
    assert {"/nested/inner/token", "/mapped/token", "/group/0/config"} < before.keys()

    marker = heat.write_marker(name)
    adopted = cli.run("heat_stack", arguments(elsewhere, name))
    assert adopted.outcome == "ok", adopted.diff
    assert heat.write_marker(name) == marker

    # The client updates from the folder that made the stack, which is its best case.
    client(sandbox, "update", arguments(folder, twin, "goodbye"))
    update = arguments(elsewhere, name, "goodbye")
    assert cli.run("heat_stack", update).outcome == "changed"
    assert replaced(heat, twin, twin_before) == {"/greeter"}
    assert replaced(heat, name, before) == {"/greeter"}
    assert heat.outputs(name)["given"] == ["goodbye", "red", 2]
    assert heat.outputs(name) == heat.outputs(twin)
    assert cli.run("heat_stack", update).outcome == "ok"

    # Nor is a replacement only put off until the next update.
    assert cli.run("heat_stack", arguments(elsewhere, name, "again")).outcome == "changed"
    assert replaced(heat, name, before) == {"/greeter"}


def described(stack):
    """Return a stack's description, less the values that tell one stack from another."""
    own = ("id", "name", "stack_name", "links", "created_at", "updated_at", "user_project_id")
    parameters = {k: v for k, v in stack["parameters"].items() if not k.startswith("OS::stack_")}
    return {
        **{key: type(value) if key in own else value for key, value in stack.items()},
        "parameters": parameters,
        "outputs": sorted(stack["outputs"], key=lambda output: output["output_key"]),
        "tags": sorted(stack["tags"]),
    }


def assert_holds(new, old):
    assert {key: value for key, value in described(new).items() if key in old} == described(old)


def registered(result):
    """Return the keys that `register` keeps."""
    return result.keys() - {"invocation"}


def test_one_playbook_gives_the_same_stack_under_either_name(folder, heat, sandbox):
    # The old module drops the newline that ends a file: see docs/stacks.md.
    sandbox.write("theirs/top.yaml", FILES["top.yaml"] + "  last: {value: plain}\n")

    def deploy(module):
        name = heat.new_name()
        args = {**arguments(folder, name), "cloud": "lab", "timeout": 600, "rollback": True}
        info = {"name": name, "cloud": "lab"}
        made, found = Playbook(sandbox).tasks([{module: args}, {f"{module}_info": info}])
        assert (made.outcome, found.outcome) == ("changed", "ok")
        return heat.show(name), made.raw, found.raw

    old_stack, old_made, old_found = deploy("openstack.cloud.stack")
    new_stack, new_made, new_found = deploy("tenon.cloud.heat_stack")

    for stack in (old_stack, new_stack):
        assert stack["stack_status"] == "CREATE_COMPLETE"
        assert (stack["timeout_mins"], stack["disable_rollback"]) == (10, False)
        assert sorted(stack["tags"]) == ["blue", "web"]
    for key in ("outputs", "parameters"):
        assert described(new_stack)[key] == described(old_stack)[key]

    assert registered(old_made) <= registered(new_made)
    assert_holds(new_made["stack"], old_made["stack"])
    assert new_made["stack"]["id"] == new_stack["id"]

    assert registered(old_found) <= registered(new_found)
    [old_listed], [new_listed] = old_found["stacks"], new_found["stacks"]
    assert_holds(new_listed, old_listed)
    assert new_listed["id"] == new_stack["id"]
