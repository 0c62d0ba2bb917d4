"""A real sshd on loopback, for the user who runs the benchmark."""

import getpass
import os
import shlex
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fronts import LOCAL, Playbook
from measure import Failure
from workspace import FOLDER, write

CALLS = FOLDER / "ssh/calls"

_HOST = "127.0.0.1"
# Root's sshd needs /run/sshd, so it gets a /run of its own.
_WITH_OWN_RUN = ["unshare", "--mount", "sh", "-ec"]
_WITH_OWN_RUN += ['mount -t tmpfs tmpfs /run; mkdir /run/sshd; exec "$@"', "sh"]


@contextmanager
def playbook_over_ssh() -> Iterator[Playbook]:
    """Each call of ssh, sftp or scp that the playbook makes adds a line to CALLS."""
    with socket.create_server((_HOST, 0)) as probe:
        port = probe.getsockname()[1]
    # In /tmp, because a socket's path must be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as temporary, _serving(Path(temporary), port):
        folder = Path(temporary)
        (folder / "known_hosts").write_text(f"* {(folder / 'host.pub').read_text()}")
        options = (
            f"-C -o ControlMaster=auto -o ControlPersist=600 -o ControlPath={folder}/control "
            f"-F /dev/null -o UserKnownHostsFile={folder}/known_hosts "
            f"-o IdentityFile={folder}/user -o IdentitiesOnly=yes -o IdentityAgent=none"
        )
        host = {
            **LOCAL,
            "ansible_connection": "ssh",
            "ansible_host": _HOST,
            "ansible_port": port,
            "ansible_user": getpass.getuser(),
            "ansible_ssh_args": options,
            **{f"ansible_{name}_executable": _counted(name) for name in ("ssh", "sftp", "scp")},
        }
        CALLS.write_text("")
        try:
            yield Playbook(hosts={"remote": host})
        finally:
            hang_up = ["ssh", *options.split(), "-O", "exit", _HOST]
            subprocess.run(hang_up, capture_output=True, check=False)


def _counted(program: str) -> str:
    script = f'#!/bin/sh\necho {program} >>{shlex.quote(str(CALLS))}\nexec {program} "$@"\n'
    wrapper = write(f"ssh/{program}", script)
    wrapper.chmod(0o755)
    return str(wrapper)


@contextmanager
def _serving(folder: Path, port: int) -> Iterator[None]:
    for key in ("host", "user"):
        subprocess.check_call(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key])
    passed_on = ("HOME", "XDG_CACHE_HOME", "KUBECONFIG")
    settings = [
        f"ListenAddress {_HOST}:{port}",
        f"HostKey {folder}/host",
        f"AuthorizedKeysFile {folder}/user.pub",
        "AuthenticationMethods publickey",
        "StrictModes no",
        "PermitUserRC no",
        "PidFile none",
        "Subsystem sftp internal-sftp",
        "SetEnv " + " ".join(f'"{name}={os.environ[name]}"' for name in passed_on),
    ]
    config, log = write("ssh/sshd_config", "\n".join(settings)), write("ssh/sshd.log", "")
    prefix = _WITH_OWN_RUN if os.geteuid() == 0 else []
    with subprocess.Popen([*prefix, "/usr/sbin/sshd", "-D", "-f", config, "-E", log]) as sshd:
        try:
            while "Server listening" not in log.read_text():
                if sshd.poll() is not None:
                    raise Failure(f"sshd did not start: {log.read_text()}")
                time.sleep(0.05)
            yield
        finally:
            sshd.terminate()
