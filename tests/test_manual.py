"""The manual's examples run, and its links lead somewhere."""

import ast
import base64
import hashlib
import json
import re
import shlex

import yaml

from harness import containers, lab, manual
from harness.salt import Salt, state
from harness.stack import template

metal = containers.metal
site = containers.site

# These start the lab or the tests, so a test cannot run them.
RECIPE = re.compile(r"\bmake (demo|unit|test|trials|lab|bench|faults|fuzz)\b|pytest ")


def test_every_example_is_run_by_some_test():
    sources = [*lab.ROOT.glob("tests/**/*.py"), *lab.ROOT.glob("modules/*/tests/*.py")]
    run = {
        manual.example(*map(ast.literal_eval, node.args))
        for source in sources
        for node in ast.walk(ast.parse(source.read_text()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "manual.example"
        if all(isinstance(argument, ast.Constant) for argument in node.args)
    }
    examples = [text for page in manual.pages() for text in manual.examples(page)]
    assert [text for text in examples if text not in run and not RECIPE.search(text)] == []


def test_recipes_name_targets_and_files_that_exist(sandbox):
    recipes = "".join(
        t for page in manual.pages() for t in manual.examples(page) if RECIPE.search(t)
    )
    targets = set(re.findall(r"^ *make ([\w-]+)", recipes, re.MULTILINE))
    files = re.findall(r" ((?:tests|modules)/[\w./]+)", recipes)
    assert "demo" in targets and files
    dry_run = sandbox.run("make", "--dry-run", "--directory", lab.ROOT, *targets)
    assert dry_run.returncode == 0, dry_run.stderr
    assert [file for file in files if not (lab.ROOT / file).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [*manual.pages(), *lab.ROOT.glob("docs/modules/*.md")]:
        for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page}: {path}#{anchor}")
    assert broken == []


def test_the_readmes_command_task_state_and_refusal(ansible, sandbox, heat, cloud):
    name = heat.new_name()
    for path in ("web.yaml", "examples/web.yaml"):
        sandbox.write(path, (lab.ROOT / "examples/web.yaml").read_text())

    def named(text):
        return re.sub(r"(name: |^stack |^)web\b", rf"\g<1>{name}", text)

    preview = sandbox.run("sh", "-c", named(manual.example("README.md", "| tenon heat_stack")))
    assert json.loads(preview.stdout)["plan"]["action"] == "create"
    assert heat.show(name) is None

    tasks = yaml.safe_load(named(manual.example("README.md", "tenon.cloud.heat_stack")))
    assert [result.outcome for result in ansible.tasks(tasks)] == ["changed"]
    servers = [cloud.id_of("servers", f"{name}-{index}") for index in range(2)]

    sandbox.write("web.sls", named(manual.example("README.md", "heat.deployed")))
    assert [result.outcome for result in Salt(sandbox).apply("web")] == ["ok"]

    tasks[0]["tenon.cloud.heat_stack"]["parameters"]["zone"] = "az2"
    play = sandbox.write(
        "play.yaml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}]
    )
    checked = sandbox.run("ansible-playbook", play, "--check", "--diff")
    assert manual.example("README.md", "Plan: ") in checked.stdout

    tasks[0]["tenon.cloud.heat_stack"]["prevent"] = ["replace"]
    [refused] = ansible.tasks(tasks)
    assert "so nothing was written: replace web/0" in refused.message
    assert [cloud.get("servers", server)["status"] for server in servers] == ["ACTIVE", "ACTIVE"]


def test_the_packages_own_readmes(ansible, sandbox, heat):
    name = heat.new_name()
    for path in ("greeting.yaml", "greeting/template.yaml"):
        sandbox.write(path, template())

    play = manual.example("ansible_collection/README.md", "tenon.cloud.heat_stack")
    *_, made = ansible.playbook(
        sandbox.write("play.yaml", play.replace(": greeting\n", f": {name}\n"))
    )
    sls = manual.example("salt/README.md", "heat.deployed")
    sandbox.write("stack.sls", sls.replace("greeting:", f"{name}:"))
    [repeated] = Salt(sandbox).apply("stack")

    assert (made.outcome, repeated.outcome) == ("changed", "ok")
    assert heat.show(name)["stack_status"] == "CREATE_COMPLETE"


def test_the_usage_is_the_programs(sandbox):
    page = (lab.ROOT / "docs/command-line.md").read_text()
    usage = sandbox.run("tenon", "--help").stdout
    assert set(re.findall(r"`(--[\w-]+)", page)) <= set(re.findall(r"--[\w-]+", usage))
    for command in ("list", "doc heat_stack", "--version"):
        done = sandbox.run("tenon", *shlex.split(command))
        assert done.returncode == 0 and done.stdout, command


def test_every_stack_command_of_the_client_is_in_the_table(sandbox):
    listing = ["command", "list", "--group=orchestration", "--format=json"]
    [group] = json.loads(sandbox.run("openstack", *listing).stdout)
    commands = {c.removeprefix("stack ") for c in group["Commands"] if c.startswith("stack ")}
    table = (lab.ROOT / "docs/operating.md").read_text().partition("| `openstack stack` |")[2]
    first_cells = "".join(re.findall(r"^\|[^|]+", table, re.MULTILINE))
    assert set(re.findall(r"`([^`]+)`", first_cells)) == commands


def test_the_guard(stack):
    guard = yaml.safe_load(manual.example("docs/plans.md", "prevent:"))
    stack.changes(template=template(resources={"db1": {"type": "OS::Heat::None"}}), **guard)
    stack.refuses("delete db1", template=template(), **guard)


def test_salts_profile_and_slot(sandbox, heat, kube):
    salt, name, auth = Salt(sandbox), heat.new_name(), lab.cloud()["auth"]
    del sandbox.env["OS_CLOUD"]
    profiles = manual.example("docs/signing-in.md", "keystone.auth_url")
    for shown, key in {
        "https://keystone.example.org/v3": "auth_url",
        "deployer": "username",
        "...": "password",
        "web": "project_name",
    }.items():
        profiles = profiles.replace(shown, auth[key])
    salt.set_pillar({**yaml.safe_load(profiles), "database": {"password": "from-the-pillar"}})
    states = yaml.safe_load(manual.example("docs/storage.md", "__slot__"))
    states["example-database"]["oc_secret.present"].append({"namespace": kube.namespace})
    states[name] = state("heat.deployed", profile="production", template=template())

    assert [result.outcome for result in salt.states(states)] == ["changed", "changed"]
    assert kube.data("example-database") == {"password": b"from-the-pillar"}
    assert heat.show(name)["stack_status"] == "CREATE_COMPLETE"


def test_digests_in_format_1_are_read(stack, heat):
    hidden = template(parameters={"password": {"type": "string", "hidden": True}})
    files = {"tenon:hidden-parameters": manual.example("docs/storage.md", "parameters/password")}
    parameters = {"password": "example-password"}
    heat.create(stack.name, hidden, files=files, parameters=parameters)

    stack.stays(template=hidden, parameters=parameters)
    stack.changes(template=hidden, parameters={"password": "another-password"})


def test_a_copy_in_format_1_is_put_back(cli, kube):
    metadata = {
        "name": "tenon-backup-" + hashlib.sha256(b"database").hexdigest()[:20],
        "annotations": {"tenon.cloud/backup": manual.example("docs/storage.md", "resourceVersion")},
    }
    data = {"password": base64.b64encode(b"kept-in-the-copy").decode()}
    kube.create("secrets", {"metadata": metadata, "data": data})

    result = cli.run("oc_secret", {"name": "database", "namespace": kube.namespace})

    assert result.outcome == "changed"
    assert kube.names("secrets") == ["database"]
    assert kube.get("secrets", "database")["type"] == "example.org/login"
    assert kube.data("database") == {"password": b"kept-in-the-copy"}


def test_a_note_in_format_1_restores_a_group(cli, sahara):
    source = sahara.create("node-group-templates")
    note = manual.example("docs/storage.md", "tenon.cloud/node-groups").replace("ID", source["id"])
    reset = [{"name": source["name"], "count": 2, "node_group_template_id": source["id"]}]
    name = sahara.create("cluster-templates", node_groups=reset, description=note)["name"]

    assert cli.run("sahara_cluster_template", {"name": name, "cloud": "lab"}).outcome == "changed"

    [group] = sahara.get("cluster-templates", name)["node_groups"]
    assert (group["name"], group["flavor_id"]) == ("big", "3")


def test_the_containers_inventory(site, metal, sandbox):
    settings = sandbox.write("ansible.cfg", manual.example("docs/containers.md", "[defaults]"))
    sandbox.env["ANSIBLE_CONFIG"] = str(settings)
    del sandbox.env["ANSIBLE_TRANSPORT"]
    hosts = yaml.safe_load(manual.example("docs/containers.md", "physical_host"))["all"]["hosts"]
    # Only the address, and the names of what the lab's host holds, differ from the page's.
    hosts["infra1"].update(metal.login())
    hosts["infra1_db"]["container_name"] = metal.container("nspawn")["container_name"]
    hosts["infra1_build"].update(chroot_path="/run/lab/chroot", container_user="app")
    hosts[metal.container("lxc")["container_name"]] = hosts.pop("infra1_heat")
    site.hosts = hosts

    results = site.run(*[(host, {"raw": "cat /etc/place"}) for host in hosts])

    assert [result.raw["stdout"].strip() for result in results] == [
        "metal",
        "nspawn",
        "chroot",
        "lxc",
    ]
