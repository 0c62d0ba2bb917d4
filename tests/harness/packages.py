"""The built packages, and new environments to install them in.

A test file gets the fixture with `pytest_plugins = ["harness.packages"]`. Such a file may
have imported this one already, hence: PYTEST_DONT_REWRITE
"""

import fcntl
import os
import platform
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness import lab
from harness.sandbox import Sandbox

RELEASE_TOOLS = lab.LAB / "release" / "bin"
MACHINE = platform.machine()
PLATFORM = {"x86_64": "linux-amd64", "aarch64": "linux-arm64"}[MACHINE]

_PROGRAMS = (
    "ansible",
    "ansible-doc",
    "ansible-galaxy",
    "ansible-inventory",
    "ansible-playbook",
    "pip",
    "salt-call",
)


@dataclass(frozen=True)
class Packages:
    """A git repository of the working tree as it is, in which `make dist` has run."""

    repository: Path

    @property
    def dist(self) -> Path:
        return self.repository / "dist"

    @property
    def tarball(self) -> Path:
        return self.file("tenon-cloud-*.tar.gz")

    @property
    def wheel(self) -> Path:
        return self.file(f"*{MACHINE}.whl")

    @property
    def binary(self) -> Path:
        return self.file(f"tenon-*-{PLATFORM}")

    def file(self, pattern: str) -> Path:
        [found] = self.dist.glob(pattern)
        return found


@pytest.fixture(scope="session")
def packages(tmp_path_factory: pytest.TempPathFactory) -> Packages:
    """Built once, by whichever of xdist's workers asks first."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    built = Packages(folder / "repository")
    with (folder / "packages.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (built.dist / "SHA256SUMS").exists():
            commit_working_tree(built.repository)
            subprocess.check_call([RELEASE_TOOLS / "python", built.repository / "release/dist.py"])
    return built


def commit_working_tree(repository: Path) -> None:
    shutil.rmtree(repository, ignore_errors=True)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=lab.ROOT, text=True).split("\0"):
        if (lab.ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(lab.ROOT / name, repository / name, follow_symlinks=False)
    git = ["git", "-C", str(repository), "-c", "user.name=test", "-c", "user.email=test@invalid"]
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message=Test"]):
        subprocess.check_call([*git, *step], env={"PATH": os.environ["PATH"]})


class Machine:
    """Turns a sandbox into a user's machine, with Ansible and Salt and no trace of the checkout.

    Its virtual environment is new and never activated. It borrows its libraries from one of the
    lab's that holds no Tenon: "oldest", "middle" or "newest".
    """

    def __init__(self, sandbox: Sandbox, packages: Packages, versions: str) -> None:
        self.sandbox = sandbox
        self.packages = packages
        self.venv = sandbox.root / "venv"
        self.python = self.venv / "bin" / "python"
        self.programs = sandbox.root / "programs"

        lender = lab.LAB / versions
        subprocess.check_call([lender / "bin/python", "-m", "venv", "--without-pip", self.venv])
        [self.site_packages] = self.venv.glob("lib/python3.??/site-packages")
        [libraries] = lender.glob("lib/*/site-packages")
        (self.site_packages / "lab.pth").write_text(str(libraries))
        for name in _PROGRAMS:
            command = shlex.join([str(self.python), str(lender / "bin" / name)])
            sandbox.write(self.programs / name, f'#!/bin/sh\nexec {command} "$@"\n').chmod(0o755)
        (sandbox.root / "dist").symlink_to(packages.dist)

        foreign = ("ANSIBLE_", "SALT_", "PIP_", "UV_", "PYTHONPATH")
        sandbox.env = {k: v for k, v in sandbox.env.items() if not k.startswith(foreign)}
        sandbox.env |= {
            "PATH": f"{self.programs}:{sandbox.home}/.local/bin:/usr/bin:/bin",
            "ANSIBLE_CONFIG": str(sandbox.write("ansible.cfg", "")),
            "ANSIBLE_REMOTE_TMP": str(sandbox.tmp),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(lab.LAB / "backend"),
        }

    def add_go(self) -> None:
        """Go's caches come too, so that a build fetches nothing."""
        asked = subprocess.check_output(["go", "env", "GOROOT", "GOCACHE", "GOMODCACHE"], text=True)
        root, cache, modules = asked.splitlines()
        self.sandbox.env["PATH"] += f":{root}/bin"
        self.sandbox.env |= {"GOCACHE": cache, "GOMODCACHE": modules, "GOPROXY": "off"}

    def follow(self, command: str) -> str:
        """Run a command of the manual."""
        command = command.replace("REPOSITORY_URL", self.packages.repository.as_uri())
        command = command.replace("x86_64", MACHINE).replace("linux-amd64", PLATFORM)
        return self.output("sh", "-ec", command)

    def output(self, *command: str | Path) -> str:
        done = self.sandbox.run(*command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout
