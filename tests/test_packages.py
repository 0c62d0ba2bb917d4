"""The main job runs from each package, installed as docs/installing.md says, on each version."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from harness import lab, manual
from harness.ansible import Playbook
from harness.packages import PLATFORM, Machine
from harness.salt import Salt, state

pytest_plugins = ["harness.packages"]

INSTALLING = (lab.ROOT / "docs/installing.md").read_text()
TARBALL = manual.example("docs/installing.md", "collection install dist/")
WHEEL = manual.example("docs/installing.md", "pip install dist/")
BARE_BINARY = manual.example("docs/installing.md", "cp dist/")
PIP_FROM_GIT = manual.example("docs/installing.md", 'git+REPOSITORY_URL"')
PIP_FROM_SUBDIRECTORY = manual.example("docs/installing.md", "#subdirectory=")
GALAXY_FROM_GIT = manual.example("docs/installing.md", "#/ansible_collection")

VERSIONS = ["oldest", "middle", "newest"]
WITH_SALT = ["oldest", "newest"]
TEMPLATE = {
    "heat_template_version": "2018-08-31",
    "parameters": {"word": {"type": "string"}},
    "outputs": {"word": {"value": {"get_param": "word"}}},
}


class Job:
    """A stack and a secret: create, repeat, foresee a change, delete."""

    def __init__(self, sandbox, heat, kube):
        self.sandbox, self.heat, self.kube = sandbox, heat, kube
        sandbox.write("template.yaml", TEMPLATE)

    def with_ansible(self, machine, installed_in):
        name = self.heat.new_name()
        ansible = Playbook(self.sandbox)
        # Only these defaults say which cloud and namespace.
        del self.sandbox.env["OS_CLOUD"]
        defaults = {
            "group/tenon.cloud.openstack": {"cloud": "lab"},
            "group/tenon.cloud.kubernetes": {"namespace": self.kube.namespace},
        }

        def tasks(word, check=False, wanted="present"):
            stack = {"template": "template.yaml", "parameters": {"word": word}}
            both = {"heat_stack": stack, "oc_secret": {"data": {"word": word}}}
            common = {"name": name, "state": wanted}
            return [
                {f"tenon.cloud.{module}": common | args, "check_mode": check}
                for module, args in both.items()
            ]

        def run(steps):
            play = {"module_defaults": defaults, "strategy": "tenon.cloud.linear"}
            return ansible.tasks([task for step in steps for task in step], **play)

        output = self._converge(name, tasks, run)
        self._with_plugins(ansible)
        core = version_of(machine, "ansible-core")
        assert ("plain linear" in " ".join(output.split())) != core.startswith("2.19.")

        shown = machine.output("ansible-doc", "--json", "-t", "connection", "tenon.cloud.ssh")
        doc = json.loads(shown)["tenon.cloud.ssh"]["doc"]
        assert Path(doc["filename"]).is_relative_to(installed_in)
        assert f"| ansible-core | {core} |" in INSTALLING

    def _with_plugins(self, ansible):
        """The callback, the lookup and the inventory run the binary on the controller."""
        name = self.heat.new_name()
        server = {"name": name, "image": "debian-13", "flavor": "m1.tiny"}
        server |= {"networks": [{"network": "private"}]}
        resources = {"server": {"type": "OS::Nova::Server", "properties": server}}
        stack = {"name": name, "cloud": "lab", "parameters": {"word": "third"}}
        deploy = {
            "tenon.cloud.heat_stack": stack | {"template": TEMPLATE | {"resources": resources}}
        }
        look_up = {
            "debug": {
                "msg": f"{{{{ lookup('tenon.cloud.output', '{name}', 'word', cloud='lab') }}}}"
            }
        }
        ansible.env["ANSIBLE_CALLBACKS_ENABLED"] = "tenon.cloud.plan"

        assert ansible.tasks([deploy, look_up])[1].message == "third"

        assert "OS::Nova::Server" in (self.sandbox.root / "tenon-plan.md").read_text()
        self.sandbox.write(
            "heat.yaml", {"plugin": "tenon.cloud.heat", "cloud": "lab", "name": name}
        )
        listed = self.sandbox.run("ansible-inventory", "-i", "heat.yaml", "--list").stdout
        assert json.loads(listed)[f"stack_{name.replace('-', '_')}"]["hosts"] == [name]

    def with_salt(self, machine, installed_in):
        name = self.heat.new_name()
        salt = Salt(self.sandbox)
        salt.programs = machine.programs

        def states(word, check=False, wanted="present"):
            stack = {"name": name, "cloud": "lab"}
            secret = {"name": name, "namespace": self.kube.namespace}
            if wanted == "absent":
                return [state("heat.absent", **stack), state("oc_secret.absent", **secret)]
            stack |= {"template": "salt://template.yaml", "params": {"word": word}, "update": True}
            return [
                state("heat.deployed", **stack, test=check),
                state("oc_secret.present", **secret, data={"word": word}, test=check),
            ]

        def run(steps):
            in_order = [body for step in steps for body in step]
            return salt.states({f"step-{index}": body for index, body in enumerate(in_order)})

        self._converge(name, states, run)

        which = "from saltext.tenon.utils import binary; print(binary.find(None))"
        binary = Path(machine.output(machine.python, "-c", which).strip())
        assert binary.is_relative_to(installed_in)
        assert f"| salt | {version_of(machine, 'salt')} |" in INSTALLING

    def _converge(self, name, step, run):
        results = run([step("first"), step("first"), step("second", check=True)])
        outcomes = [result.outcome for result in results]
        assert outcomes == ["changed", "changed", "ok", "ok", "changed", "changed"]
        assert self.heat.show(name)["stack_status"] == "CREATE_COMPLETE"
        assert self.heat.outputs(name) == {"word": "first"}
        assert self.kube.data(name) == {"word": b"first"}

        deleted = run([step("first", wanted="absent")])
        assert [result.outcome for result in deleted] == ["changed", "changed"]
        assert self.heat.show(name) is None
        assert self.kube.get("secrets", name) is None
        return results[0].output


@pytest.fixture
def job(sandbox, heat, cloud, kube):
    return Job(sandbox, heat, kube)


def version_of(machine, package):
    ask = f"from importlib.metadata import version; print(version({package!r}))"
    return machine.output(machine.python, "-c", ask).strip()


def assert_wheel_works(machine, job, versions):
    assert shutil.which("tenon", path=machine.sandbox.env["PATH"]) is None
    assert_command_works(machine, machine.venv / "bin" / "tenon")
    job.with_ansible(machine, machine.site_packages)
    if versions in WITH_SALT:
        job.with_salt(machine, machine.site_packages)


def assert_command_works(machine, command):
    assert command.read_bytes() == machine.packages.binary.read_bytes()
    version = machine.output(command, "--version").split()[1]
    assert machine.packages.binary.name == f"tenon-{version}-{PLATFORM}"


@pytest.mark.trial("versions")
@pytest.mark.parametrize("versions", VERSIONS)
def test_the_tarball(sandbox, packages, job, versions):
    machine = Machine(sandbox, packages, versions)
    machine.follow(TARBALL)
    job.with_ansible(machine, sandbox.home)


@pytest.mark.trial("versions")
@pytest.mark.parametrize("versions", VERSIONS)
def test_the_wheel(sandbox, packages, job, versions):
    machine = Machine(sandbox, packages, versions)
    machine.follow(WHEEL)
    assert_wheel_works(machine, job, versions)


@pytest.mark.trial("versions")
@pytest.mark.parametrize(
    ("versions", "command"),
    [("oldest", PIP_FROM_GIT), ("middle", PIP_FROM_GIT), ("newest", PIP_FROM_SUBDIRECTORY)],
    ids=["oldest-root", "middle-root", "newest-subdirectory"],
)
def test_pip_builds_the_same_wheel_from_git(sandbox, packages, job, versions, command):
    machine = Machine(sandbox, packages, versions)
    machine.add_go()

    machine.follow(command)

    with zipfile.ZipFile(packages.wheel) as wheel:
        for name in wheel.namelist():
            if ".data/" not in name and not name.endswith("/RECORD"):
                assert (machine.site_packages / name).read_bytes() == wheel.read(name), name
    assert_wheel_works(machine, job, versions)


@pytest.mark.trial("versions")
@pytest.mark.parametrize(
    ("versions", "remedy"),
    [("oldest", BARE_BINARY), ("middle", PIP_FROM_GIT), ("newest", BARE_BINARY)],
    ids=["oldest-bare", "middle-pip", "newest-bare"],
)
def test_the_collection_from_git_uses_an_installed_tenon(sandbox, packages, job, versions, remedy):
    machine = Machine(sandbox, packages, versions)
    machine.follow(GALAXY_FROM_GIT)
    [refused] = Playbook(sandbox).tasks([{"tenon.cloud.heat_stack_info": {}}])
    assert refused.failed
    assert "pip install git+" in refused.message

    machine.add_go()
    machine.follow(remedy)

    job.with_ansible(machine, sandbox.home)


def test_a_wheel_in_a_target_folder_as_salt_pip_leaves_it(sandbox, packages, job):
    machine = Machine(sandbox, packages, "newest")
    extras = sandbox.root / "extras"
    (extras / "bin").mkdir(parents=True)  # Another package's, so pip leaves our command out.
    (machine.site_packages / "extras.pth").write_text(str(extras))

    machine.output("pip", "install", "--target", extras, packages.wheel)

    job.with_salt(machine, extras)


def test_uv_keeps_the_binaries_executable(sandbox, packages):
    machine = Machine(sandbox, packages, "middle")
    uv = lab.LAB / "uv" / "bin" / "uv"

    machine.output(uv, "pip", "install", "--offline", "--python", machine.python, packages.wheel)

    assert_command_works(machine, machine.venv / "bin" / "tenon")
    in_collection = machine.site_packages / "ansible_collections/tenon/cloud/bin"
    assert_command_works(machine, in_collection / f"tenon-{PLATFORM}")


def test_upgrading_replaces_a_build_of_the_same_version(sandbox, packages):
    machine = Machine(sandbox, packages, "middle")
    machine.follow(TARBALL)
    machine.follow(WHEEL)
    in_collection = f"ansible_collections/tenon/cloud/bin/tenon-{PLATFORM}"
    binaries = [
        machine.venv / "bin" / "tenon",
        machine.site_packages / in_collection,
        sandbox.home / ".ansible/collections" / in_collection,
    ]
    for binary in binaries:
        binary.write_text("another build")

    machine.follow(manual.example("docs/installing.md", "--force-reinstall"))
    machine.follow(manual.example("docs/installing.md", "--force dist"))

    for binary in binaries:
        assert_command_works(machine, binary)


def test_without_go_pip_says_what_to_install(sandbox, packages):
    machine = Machine(sandbox, packages, "middle")
    os.symlink(shutil.which("git"), machine.programs / "git")
    url = f"git+{packages.repository.as_uri()}"

    done = sandbox.run("pip", "install", url, env={"PATH": str(machine.programs)})

    assert done.returncode != 0
    assert "`go` is not on PATH. Install Go" in done.stderr
    assert "Traceback" not in done.stderr
