"""The binary that the collection keeps on the target."""

import hashlib
import importlib
import json
import os
import shutil
import stat
import sys
import time
import venv
from pathlib import Path

import pytest
import yaml

from harness import lab

pytestmark = pytest.mark.needs("heat")

TASK = {"tenon.cloud.heat_stack": {"name": "never-made", "cloud": "lab", "state": "absent"}}
VERSION = yaml.safe_load((lab.ROOT / "ansible_collection/galaxy.yml").read_text())["version"]


@pytest.fixture(autouse=True)
def collection(ansible, sandbox):
    """The bin folder of this test's own copy of the collection.

    Its builds cannot run in place, so a local task uses the cache as a remote one does.
    """
    copy = sandbox.root / "collections/ansible_collections/tenon/cloud"
    shutil.copytree(lab.ROOT / "ansible_collection", copy)
    ansible.env["ANSIBLE_COLLECTIONS_PATH"] = str(sandbox.root / "collections")
    for build in copy.glob("bin/*"):
        build.chmod(0o644)
    return copy / "bin"


@pytest.fixture
def from_git(ansible, sandbox, collection):
    """A collection without binaries, and no tenon on PATH."""
    shutil.rmtree(collection)
    folders = sandbox.env["PATH"].split(":")
    ansible.env["PATH"] = ":".join(f for f in folders if not Path(f, "tenon").exists())
    return collection.parent


def stand_in(message, version=VERSION):
    """Return a program that tells which file ran."""
    return (
        f'#!/bin/sh\n[ "$1" = --version ] && exec echo tenon {version}\n'
        f"""cat >/dev/null; echo '{{"msg": "{message}"}}'\n"""
    )


def using(binary):
    return {**TASK, "vars": {"tenon_binary": str(binary)}, "ignore_errors": True}


def kept_in(folder):
    return sorted(folder.glob("tenon-*"))


def round_trips(result):
    return result.output.count(" EXEC ")


def test_a_local_task_runs_the_collections_build_in_place(ansible, sandbox, collection):
    report = """echo '{"msg": "'"$(cat /proc/$PPID/comm) $(pwd) $WORD $*"'"}'"""
    for digest_file in collection.glob("*.sha256"):
        digest_file.with_suffix("").write_text(f"#!/bin/sh\ncat >/dev/null; {report}\n")
        digest_file.with_suffix("").chmod(0o755)
    task = {**TASK, "environment": {"WORD": "{{ 6 * 7 }} $HOME"}}
    play = sandbox.write(
        "plays/site.yaml", [{"hosts": "localhost", "gather_facts": False, "tasks": [task]}]
    )

    [result] = ansible.playbook(play)

    assert result.message == f"ansible-playboo {play.parent} 42 $HOME heat_stack -"
    assert not (sandbox.home / ".cache/tenon/bin").exists()


def test_a_local_task_that_times_out_stops_the_binary(ansible, sandbox, collection):
    stopped = sandbox.root / "stopped"
    script = f"#!/bin/sh\nsleep 60 & trap 'kill $!; touch {stopped}' TERM; wait\n"
    for digest_file in collection.glob("*.sha256"):
        digest_file.with_suffix("").write_text(script)
        digest_file.with_suffix("").chmod(0o755)
    wait_for_it = {"wait_for": {"path": str(stopped), "timeout": 30}}

    timed_out, waited = ansible.tasks([{**TASK, "timeout": 2, "ignore_errors": True}, wait_for_it])

    assert (timed_out.failed, waited.failed) == (True, False)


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
    other = sandbox.write("it's  chosen/tenon-darwin-arm64", "not ours")
    in_use = sandbox.write("it's  chosen/tenon-4567", "an old binary that ran today")
    for file in (old, other):
        os.utime(file, (0, 0))
    os.utime(in_use, (time.time(), 0))
    chosen = {"tenon_cache_dir": "{{ playbook_dir }}/it's  chosen"}

    old.parent.chmod(0o755)
    [refused] = ansible.tasks([TASK], vars=chosen)
    assert refused.failed
    assert str(old.parent) in refused.message
    assert "0700" in refused.message

    old.parent.chmod(0o700)
    [result] = ansible.tasks([TASK], vars=chosen)
    assert result.outcome == "ok"
    assert [file.exists() for file in (old, other, in_use)] == [False, True, True]
    assert len(kept_in(old.parent)) == 3


def test_hosts_that_share_a_home_can_upload_at_once(ansible, sandbox):
    hosts = ["--inventory=a,b,c,d,", "--connection=local"]

    results = ansible.tasks([TASK], *hosts, hosts="all")

    assert [result.outcome for result in results] == ["ok"] * 4
    assert len(kept_in(sandbox.home / ".cache/tenon/bin")) == 1


def test_the_build_is_chosen_by_the_targets_platform(ansible, sandbox, collection):
    for platform in ("linux-amd64", "linux-arm64", "darwin-arm64"):
        script = stand_in(platform)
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
    assert "tenon_binary" in unsupported.message
    [chosen] = ansible.tasks([using(sandbox.write("tenon-s390x", stand_in("s390x")))])
    assert chosen.message == "s390x"


def test_a_build_that_does_not_match_its_digest_is_not_uploaded(ansible, sandbox, collection):
    for digest_file in collection.glob("*.sha256"):
        digest_file.write_text("0" * 64)

    [result] = ansible.tasks([TASK])

    assert result.failed
    assert "does not match" in result.message
    assert kept_in(sandbox.home / ".cache/tenon/bin") == []


def test_without_binaries_it_says_how_to_get_one_and_then_uses_that(ansible, sandbox, from_git):
    [missing] = ansible.tasks([TASK])
    assert missing.failed
    assert f"tenon {VERSION}" in missing.message
    assert "pip install git+URL" in missing.message

    ansible.env["PATH"] += f":{lab.BIN}"
    first, second = ansible.tasks([TASK, TASK], "-vvv")
    assert (first.outcome, second.outcome, round_trips(first)) == ("ok", "ok", 3 + 1)
    [kept] = kept_in(sandbox.home / ".cache/tenon/bin")
    assert kept.read_bytes() == (lab.BIN / "tenon").read_bytes()

    # As after an upgrade of the installed collection alone. The kept copy must not serve.
    (from_git / "galaxy.yml").unlink()
    (from_git / "MANIFEST.json").write_text(json.dumps({"collection_info": {"version": "9.0.0"}}))
    [refused] = ansible.tasks([TASK])
    assert refused.failed
    assert f"{lab.BIN}/tenon: it is tenon {VERSION}, and the collection is 9.0.0" in refused.message
    assert kept_in(kept.parent) == [kept]


def test_the_tenon_of_an_environment_that_is_not_activated_is_found(ansible, sandbox, from_git):
    environment = sandbox.root / "venv"
    venv.create(environment, symlinks=True)
    sandbox.write("venv/bin/tenon", stand_in("from the environment")).chmod(0o755)
    launcher = f'#!/bin/sh\nexec {environment}/bin/python -m ansible playbook "$@"\n'
    sandbox.write("path/ansible-playbook", launcher).chmod(0o755)
    ansible.env["PATH"] = f"{sandbox.root}/path:{ansible.env['PATH']}"
    ansible.env["PYTHONPATH"] = ":".join(path for path in sys.path if "site-packages" in path)

    [result] = ansible.tasks([TASK])

    assert result.message == "from the environment"


def test_tenon_binary_outranks_the_bundled_builds_and_is_checked(ansible, sandbox):
    sandbox.write("it's mine", stand_in("first"))
    sandbox.write("old", stand_in("the old one ran", version="0.0.1"))
    # e_machine 0 is a processor that no machine has.
    real = (lab.BIN / "tenon").read_bytes()
    sandbox.write("foreign", real[:18] + bytes(2) + real[20:])
    replace = {"copy": {"content": stand_in("again"), "dest": str(sandbox.root / "it's mine")}}

    first, _, again, old, foreign, missing = ansible.tasks(
        [
            using("it's mine"),
            replace,
            using("{{ playbook_dir }}/it's mine"),
            *map(using, ["old", "foreign", "missing"]),
        ]
    )

    assert (first.message, again.message) == ("first", "again")
    assert [result.failed for result in (old, foreign, missing)] == [True] * 3
    assert f"it is tenon 0.0.1, and the collection is {VERSION}" in old.message
    assert f"built for {os.uname().sysname} {os.uname().machine}" in foreign.message
    assert f"{sandbox.root}/missing is not a readable file" in missing.message
    assert len(kept_in(sandbox.home / ".cache/tenon/bin")) == 2


def test_a_delegated_task_takes_the_variables_of_its_delegate(ansible, sandbox):
    hosts = {name: {"own": name} for name in ("near", "far")}
    for name in hosts:
        sandbox.write(f"tenon-{name}", stand_in(name))
    shared = {"tenon_binary": "tenon-{{ own }}", "tenon_cache_dir": "{{ playbook_dir }}/{{ own }}"}
    inventory = sandbox.write("inventory.yaml", {"all": {"hosts": hosts, "vars": shared}})

    results = ansible.tasks(
        [TASK, {**TASK, "delegate_to": "far"}],
        f"--inventory={inventory}",
        "--connection=local",
        hosts="near",
    )

    assert [result.message for result in results] == ["near", "far"]
    assert [len(kept_in(sandbox.root / name)) for name in hosts] == [1, 1]


def test_a_delegate_without_a_folder_takes_the_delegating_hosts(ansible, sandbox):
    hosts = {"near": {"tenon_cache_dir": str(sandbox.root / "near")}, "far": {}}
    inventory = sandbox.write("inventory.yaml", {"all": {"hosts": hosts}})
    flags = [f"--inventory={inventory}", "--connection=local"]

    [result] = ansible.tasks([{**TASK, "delegate_to": "far"}], *flags, hosts="near")

    assert result.outcome == "ok"
    assert kept_in(sandbox.root / "near")


def spoil_by_link(kept):
    kept.symlink_to(kept.rename(kept.with_name("elsewhere")))


def spoil_by_folder(kept):
    kept.unlink()
    kept.mkdir(0o700)


def spoil_by_linked_folder(kept):
    kept.parent.symlink_to(kept.parent.rename(kept.parent.with_name("elsewhere")))


SPOILERS = {
    "group-writable": lambda kept: kept.chmod(0o720),
    "world-writable": lambda kept: kept.chmod(0o702),
    "not executable": lambda kept: kept.chmod(0o600),
    "truncated": lambda kept: os.truncate(kept, 20),
    "empty": lambda kept: os.truncate(kept, 0),
    "a link": spoil_by_link,
    "a folder": spoil_by_folder,
    "in an open folder": lambda kept: kept.parent.chmod(0o770),
    "in a linked folder": spoil_by_linked_folder,
}
if os.geteuid() == 0:
    SPOILERS["another's"] = lambda kept: os.chown(kept, 2001, -1)
    SPOILERS["in another's folder"] = lambda kept: os.chown(kept.parent, 2001, -1)


@pytest.fixture(params=["dash", "bash", "busybox"])
def shell(request, sandbox):
    """Runs a command as a target would. busybox brings its own tools too."""
    program = shutil.which(request.param) or pytest.skip(f"{request.param} is not installed")
    tools = sandbox.root / "tools"
    tools.mkdir()
    if request.param == "busybox":
        sandbox.run(program, "--install", "-s", tools)
        sandbox.env["PATH"] = str(tools)
    else:
        (tools / "sh").symlink_to(program)
    return lambda command, stdin: sandbox.run(tools / "sh", "-c", command, stdin=stdin).stdout


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.syspath_prepend(lab.ROOT / "ansible_collection/plugins")
    return importlib.import_module("plugin_utils.cache")


def test_a_spoilt_copy_is_not_run_and_an_upload_mends_it(shell, cache, sandbox):
    program = stand_in("ran")
    build = cache.Binary(None, len(program), "abcd", is_bundled=True)
    run = cache.run_command({cache.ANY_PLATFORM: build}, "", "", "module")
    store = cache.store_command(build, VERSION, "")
    kept = sandbox.home / ".cache/tenon/bin/tenon-abcd"
    sandbox.env["BLOCK_SIZE"] = "1M"  # GNU ls heeds it.

    for name, spoil in SPOILERS.items():
        assert cache.STORED in shell(store, program)
        assert "ran" in shell(run, "{}")
        spoil(kept)
        assert cache.MISS in shell(run, "{}"), name
        assert cache.STORED in shell(store, program), name
        assert "ran" in shell(run, "{}"), name
        for folder in (sandbox.home / ".cache", *kept_in(sandbox.tmp)):
            shutil.rmtree(folder)

    assert cache.STORED not in shell(store, program[:-1])
    assert kept_in(kept.parent) == []
    assert stat.S_IMODE(kept.parents[1].stat().st_mode) == 0o700, "as the token cache needs"

    old = kept.with_name("tenon-0123")
    old.touch()
    os.utime(old, (0, 0))
    shell(store, program)
    assert kept_in(kept.parent) == [kept]
