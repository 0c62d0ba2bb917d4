"""What `make dist` leaves: names, checksums, platforms, and the verdict of Galaxy's tools."""

import hashlib
import json
import struct
import subprocess
import tarfile
import zipfile

import pytest

from harness import manual
from harness.packages import RELEASE_TOOLS, Machine

pytest_plugins = ["harness.packages"]

# The end of each platform's wheel name, its binary's first bytes, and where and what its CPU is.
PLATFORMS = {
    "linux-amd64": ("musllinux_1_1_x86_64.whl", b"\x7fELF", 18, 0x3E),
    "linux-arm64": ("musllinux_1_1_aarch64.whl", b"\x7fELF", 18, 0xB7),
    "darwin-arm64": ("macosx_12_0_arm64.whl", b"\xcf\xfa\xed\xfe", 4, 0x0C),
}


def test_every_file_has_the_programs_version_and_a_checksum(sandbox, packages):
    machine = Machine(sandbox, packages, "middle")
    version = machine.output(packages.binary, "--version").split()[1]
    names = {file.name for file in packages.dist.iterdir()} - {"SHA256SUMS"}

    checked = machine.follow(manual.example("docs/installing.md", "sha256sum"))

    assert set(checked.splitlines()) == {f"{name}: OK" for name in names}
    assert len(names) == 1 + 2 * len(PLATFORMS)
    assert [name for name in names if f"-{version}" not in name] == []
    with tarfile.open(packages.tarball) as tarball:
        manifest = json.load(tarball.extractfile("MANIFEST.json"))
        assert manifest["collection_info"]["version"] == version
        assert f"## {version}\n".encode() in tarball.extractfile("CHANGELOG.md").read()


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_package_holds_its_platforms_binary(packages, platform):
    wheel_suffix, magic, cpu_offset, cpu = PLATFORMS[platform]
    file = packages.file(f"tenon-*-{platform}")
    binary = file.read_bytes()
    digest = hashlib.sha256(binary).hexdigest().encode()

    assert binary.startswith(magic)
    assert struct.unpack_from("<H", binary, cpu_offset) == (cpu,)
    assert "CGO_ENABLED=0" in subprocess.check_output(["go", "version", "-m", file], text=True)
    with tarfile.open(packages.tarball) as tarball:
        assert tarball.extractfile(f"bin/tenon-{platform}").read() == binary
        assert tarball.extractfile(f"bin/tenon-{platform}.sha256").read() == digest
    with zipfile.ZipFile(packages.file(f"*{wheel_suffix}")) as wheel:
        programs = [entry for entry in wheel.infolist() if (entry.external_attr >> 16) & 0o111]
        names = {entry.filename.rpartition("/")[2] for entry in programs}
        assert names == {"tenon", f"tenon-{platform}"}
        assert all(wheel.read(entry) == binary for entry in programs)


def test_the_tarball_is_within_galaxys_limit(packages):
    assert packages.tarball.stat().st_size < 20_000_000


@pytest.fixture
def checker(sandbox):
    """A sandbox that has Galaxy's tools, and not the lab's Ansible."""
    sandbox.env = {k: v for k, v in sandbox.env.items() if not k.startswith("ANSIBLE_")}
    sandbox.env["PATH"] = f"{RELEASE_TOOLS}:/usr/bin:/bin"
    return sandbox


def test_galaxy_importer_has_no_warning(checker, packages):
    # The next test runs ansible-lint with more rules than the importer would.
    settings = {"GALAXY_IMPORTER_RUN_ANSIBLE_LINT": "no"}

    done = checker.run("python", "-m", "galaxy_importer.main", packages.tarball, env=settings)

    output = done.stdout + done.stderr
    assert done.returncode == 0, output
    assert "completed successfully" in output
    assert "WARNING" not in output
    assert "ERROR" not in output


def test_ansible_lint_has_no_warning(checker, packages):
    # The wheel's copy has galaxy.yml, for which there are more rules, and is otherwise the same.
    with zipfile.ZipFile(packages.wheel) as wheel:
        wheel.extractall(checker.root)
    checker.root /= "ansible_collections/tenon/cloud"

    done = checker.run("ansible-lint", "--offline", "--strict", "--profile=production")

    assert done.returncode == 0, done.stdout + done.stderr
    assert "WARNING" not in done.stderr
