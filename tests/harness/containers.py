"""A physical host on loopback, with a real container of each kind, and playbooks against it."""

import base64
import json
import os
import secrets
import select
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import pytest

from harness import lab, ports
from harness.ansible import Playbook
from harness.front import Arguments, Result
from harness.sandbox import HANG_SECONDS, Sandbox

KINDS = ("lxc", "nspawn", "chroot")
PASSWORD = "every user's password"

_PACKAGES = {
    "/usr/bin/setfacl": "acl",
    "/usr/bin/lxc-start": "lxc",
    "/usr/bin/ssh": "openssh-client",
    "/usr/sbin/sshd": "openssh-server",
    "/usr/bin/pgrep": "procps",
    "/usr/bin/python3": "python3",
    "/usr/bin/sudo": "sudo",
    "/usr/bin/systemd-nspawn": "systemd-container",
}
_UNSHARE = ["unshare", "--cgroup", "--uts", "--pid", "--kill-child", "--mount-proc"]
_JOIN_CGROUP = ["sh", "-c", 'echo $$ >"$0/cgroup.procs" && exec "$@"']


class Metal:
    """The physical host, whose /etc/place holds "metal". A container's holds its kind."""

    def __init__(self, folder: Path) -> None:
        self.suffix = secrets.token_hex(4)
        self.key = folder / "user_key"
        self.known_hosts = folder / "known_hosts"
        # Addresses of its own keep other programs from taking its port.
        network = f"127.{1 + secrets.randbelow(254)}.{secrets.randbelow(256)}"
        self.address, self.other_address = f"{network}.1", f"{network}.2"
        self._held = ExitStack()
        self.closed_port = self._held.enter_context(ports.refusing(self.address))
        self.port = ports.free(self.address)

        for name in ("user_key", "host_key"):
            keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", str(folder / name)]
            subprocess.run(keygen, check=True)
        self.known_hosts.write_text(f"* {(folder / 'host_key.pub').read_text()}")

        # LXC and nspawn leave cgroups behind, so they get one to do that in.
        self._cgroup = _own_cgroup() / f"tenon-{self.suffix}"
        self._cgroup.mkdir()
        script = Path(__file__).with_name("containers_host.sh")
        settings = [folder, self.address, self.other_address, self.port, self.suffix, PASSWORD]
        self._log = folder / "host.log"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [*_JOIN_CGROUP, self._cgroup, *_UNSHARE, "sh", script, *map(str, settings)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"},
                start_new_session=True,
            )

    def wait_until_ready(self) -> None:
        said = self._process.stdout
        if not select.select([said], [], [], HANG_SECONDS)[0] or said.readline() != b"ready\n":
            pytest.fail(f"the containers did not start:\n{self._log.read_text()}", pytrace=False)

    def close(self) -> None:
        self._held.close()
        try:
            self._process.communicate(timeout=HANG_SECONDS)
        finally:
            self._process.kill()
        for folder, _, _ in os.walk(self._cgroup, topdown=False):
            os.rmdir(folder)

    def path(self, place: str, path: str) -> Path:
        """Return where the tests see a file of the host or of a container."""
        root = "" if place == "metal" else f"/run/lab/{place}"
        return Path(f"/proc/{self._process.pid}/root{root}{path}")

    def give_kubeconfig(self, place: str) -> None:
        """Write the lab's kubeconfig, needing no other file, as /srv/kubeconfig."""
        config = lab.kubeconfig()
        cluster = config["clusters"][0]["cluster"]
        if authority := cluster.pop("certificate-authority", None):
            encoded = base64.b64encode((lab.LAB / authority).read_bytes())
            cluster["certificate-authority-data"] = encoded.decode()
        self.path(place, "/srv/kubeconfig").write_text(json.dumps(config))

    def logins(self) -> list[str]:
        """Return the user of each ssh connection so far."""
        lines = self.path("metal", "/run/lab/sshd.log").read_text().splitlines()
        return [line.split()[3] for line in lines if line.startswith("Accepted publickey for ")]

    def login(self, user: str = "root") -> Arguments:
        """Return the variables with which ssh reaches the host."""
        return {
            "ansible_host": self.address,
            "ansible_port": self.port,
            "ansible_user": user,
            "ansible_ssh_private_key_file": str(self.key),
        }

    def container(self, kind: str, **variables: Any) -> Arguments:
        """Return a container's variables."""
        particular = {
            "lxc": {"container_name": f"lxc-{self.suffix}"},
            "nspawn": {"container_name": f"nspawn-{self.suffix}", "container_tech": "nspawn"},
            "chroot": {"chroot_path": "/run/lab/chroot"},
        }
        return {"physical_host": "metal", **particular[kind], **variables}


class Site:
    """One test's inventory, in which `metal` holds `lxc`, `nspawn` and `chroot`."""

    def __init__(self, metal: Metal, sandbox: Sandbox) -> None:
        self.hosts = {kind: metal.container(kind) for kind in KINDS}
        self.hosts["metal"] = {**metal.login(), "physical_host": "metal"}
        self.ssh_args = (
            f"-F /dev/null -o UserKnownHostsFile={metal.known_hosts} "
            "-o IdentitiesOnly=yes -o IdentityAgent=none"
        )
        self._metal = metal
        self._sandbox = sandbox
        self._ansible = Playbook(sandbox)
        del sandbox.env["ANSIBLE_REMOTE_TMP"]
        sandbox.env.update(
            ANSIBLE_TRANSPORT="tenon.cloud.ssh",
            ANSIBLE_PIPELINING="true",
            ANSIBLE_PYTHON_INTERPRETER="/usr/bin/python3",
            ANSIBLE_SSH_ARGS=f"{self.ssh_args} -o ControlMaster=auto -o ControlPersist=600",
            ANSIBLE_SSH_CONTROL_PATH_DIR=str(sandbox.folder / "ssh"),  # Masters end with the sshd.
            ANSIBLE_TIMEOUT=str(HANG_SECONDS),
        )
        self.logins: list[str] = []

    def run(self, *steps: tuple[str, Arguments]) -> list[Result]:
        """Run each task on its host, in one playbook, and note the ssh `logins` that it took."""
        carry_on = {"gather_facts": False, "ignore_errors": True, "ignore_unreachable": True}
        plays = [{"hosts": host, **carry_on, "tasks": [task]} for host, task in steps]
        inventory = self._sandbox.write("inventory.yaml", {"all": {"hosts": self.hosts}})
        playbook = self._sandbox.write("playbook.yaml", plays)
        earlier = len(self._metal.logins())
        results = self._ansible.playbook(playbook, "--inventory", str(inventory))
        self.logins = self._metal.logins()[earlier:]
        return results


def _own_cgroup() -> Path | None:
    mounts = [line.split() for line in Path("/proc/mounts").read_text().splitlines()]
    for _, folder, kind, *_ in mounts:
        if kind == "cgroup2":
            return Path(folder + Path("/proc/self/cgroup").read_text().split("0::")[-1].strip())
    return None


def missing() -> list[str]:
    """Return what this machine lacks to run containers."""
    packages = [package for path, package in _PACKAGES.items() if not shutil.which(path)]
    lacking = [f"the Debian package {package}" for package in packages]
    if os.geteuid() != 0:
        lacking.append("root")
    elif subprocess.run([*_UNSHARE, "true"], capture_output=True, check=False).returncode != 0:
        lacking.append("the right to make namespaces")
    elif not (cgroup := _own_cgroup()) or not os.access(cgroup, os.W_OK):
        lacking.append("a writable cgroup2 mount")
    return lacking


@pytest.fixture(scope="session")
def metal(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Metal]:
    if lacking := missing():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"the container tests need {', '.join(lacking)}")
    with closing(Metal(tmp_path_factory.mktemp("metal"))) as host:
        host.wait_until_ready()
        yield host


@pytest.fixture
def site(metal: Metal, sandbox: Sandbox) -> Site:
    return Site(metal, sandbox)
