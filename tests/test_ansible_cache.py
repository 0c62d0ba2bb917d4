"""The binary that the collection keeps on the target."""

import hashlib
import os
import shutil
import stat

import pytest

from harness import lab

TASK = {"tenon.cloud.heat_stack": {"name": "never-made", "cloud": "lab", "state": "absent"}}


@pytest.fixture
def collection(ansible, sandbox):
    """The bin folder of this test's own copy of the collection."""
    copy = sandbox.root / "collections/ansible_collections/tenon/cloud"
    shutil.copytree(lab.ROOT / "ansible_collection", copy)
    ansible.env["ANSIBLE_COLLECTIONS_PATH"] = str(sandbox.root / "collections")
    return copy / "bin"


def kept_in(folder):
    return sorted(folder.glob("tenon-*"))


def round_trips(result):
    return result.output.count(" EXEC ")


def test_a_kept_binary_runs_in_one_round_trip(ansible, sandbox):
    [first] = ansible.tasks([TASK], "-vvv")
    [second] = ansible.tasks([TASK], "-vvv")

    assert (first.outcome, round_trips(first)) == ("ok", 3)
    assert (second.outcome, round_trips(second)) == ("ok", 1)
    [kept] = kept_in(sandbox.home / ".cache/tenon/bin")
    assert kept.name == "tenon-" + hashlib.sha256(kept.read_bytes()).hexdigest()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (kept, kept.parent)} == {0o700}


def test_a_folder_that_others_can_write_is_not_trusted(ansible, sandbox):
    ansible.tasks([TASK])
    [kept] = kept_in(sandbox.home / ".cache/tenon/bin")
    kept.write_text("""#!/bin/sh\necho '{"failed": true, "msg": "the planted file ran"}'\n""")
    kept.parent.chmod(0o777)

    [result] = ansible.tasks([TASK])

    assert result.outcome == "ok"
    assert kept_in(sandbox.tmp / f"tenon-{os.getuid()}")


def test_a_user_without_a_home_keeps_it_in_the_temporary_folder(ansible, sandbox):
    ansible.env["HOME"] = str(sandbox.root / "no-home")

    [result] = ansible.tasks([TASK])

    assert result.outcome == "ok"
    assert kept_in(sandbox.tmp / f"tenon-{os.getuid()}")


def test_the_folder_can_be_chosen_and_old_binaries_are_cleared(ansible, sandbox):
    old = sandbox.write("it's  chosen/tenon-0123", "an old binary")
    other = sandbox.write("it's  chosen/notes", "not ours")
    for file in (old, other):
        os.utime(file, (0, 0))
    chosen = {"tenon_cache_dir": "{{ playbook_dir }}/it's  chosen"}

    old.parent.chmod(0o755)
    [refused] = ansible.tasks([TASK], vars=chosen)
    assert refused.failed
    assert str(old.parent) in refused.message
    assert "0700" in refused.message

    old.parent.chmod(0o700)
    [result] = ansible.tasks([TASK], vars=chosen)
    assert result.outcome == "ok"
    [kept] = kept_in(old.parent)
    assert kept != old
    assert other.exists()


def test_hosts_that_share_a_home_can_upload_at_once(ansible, sandbox):
    hosts = ["--inventory=a,b,c,d,", "--connection=local"]

    results = ansible.tasks([TASK], *hosts, hosts="all")

    assert [result.outcome for result in results] == ["ok"] * 4
    assert len(kept_in(sandbox.home / ".cache/tenon/bin")) == 1


def test_the_build_is_chosen_by_the_targets_platform(ansible, sandbox, collection):
    for platform in ("linux-amd64", "linux-arm64", "darwin-arm64"):
        script = f"""#!/bin/sh\ncat >/dev/null; echo '{{"msg": "{platform}"}}'\n"""
        (collection / f"tenon-{platform}").write_text(script)
        digest = hashlib.sha256(script.encode()).hexdigest()
        (collection / f"tenon-{platform}.sha256").write_text(digest + "\n")

    def run_on(uname):
        program = sandbox.write("path/uname", f"#!/bin/sh\necho {uname}\n")
        program.chmod(0o755)
        ansible.env["PATH"] = f"{program.parent}:{sandbox.env['PATH']}"
        [result] = ansible.tasks([TASK])
        return result

    assert run_on("Darwin arm64").message == "darwin-arm64"
    assert run_on("Linux aarch64").message == "linux-arm64"
    unsupported = run_on("Linux s390x")
    assert unsupported.failed
    assert "Cannot run on Linux s390x" in unsupported.message


def test_a_build_that_does_not_match_its_digest_is_not_uploaded(ansible, sandbox, collection):
    for digest_file in collection.glob("*.sha256"):
        digest_file.write_text("0" * 64)

    [result] = ansible.tasks([TASK])

    assert result.failed
    assert "does not match" in result.message
    assert kept_in(sandbox.home / ".cache/tenon/bin") == []
