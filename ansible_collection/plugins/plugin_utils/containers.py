"""The shell commands that take a command from a physical host into a container.

Each is one line, because it passes through the login's shell. The command is only ever an
argument of the program that enters the container, so no failure can leave it running on the host.
"""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass

from ansible.errors import AnsibleConnectionFailure

_ENTERED = "TENON-ENTERED"
_ENTERED_LINE = re.compile(rf"{_ENTERED}\r?\n".encode())

_SUDO_UNLESS_ROOT = '[ "$(id -u)" = 0 ] || set -- sudo -n -- "$@"; exec "$@"'

# In these scripts $0 is the container's name or folder, and "$@" is what to run in it.
_PRELUDE = """
    PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:$PATH;
    refuse() { echo "$1" >&2; exit 1; };
"""

_LXC = """
    exec lxc-attach --clear-env --name="$0" -- "$@"
"""

# A machine that machined does not know is found by the command line of root's systemd-nspawn.
_NSPAWN = r"""
    leader=$(machinectl show --property=Leader --value -- "$0" 2>/dev/null) || leader=$(
        for pid in $(pgrep --uid 0 --ns $$ --nslist pid --exact systemd-nspawn); do
            case $(tr "\0" " " <"/proc/$pid/cmdline") in
                (*" -M $0 "* | *" --machine $0 "* | *" --machine=$0 "*) pgrep --parent "$pid";;
            esac;
        done
    );
    [ -d "/proc/$leader/root" ] || refuse "found no single running machine of that name";
    [ "/proc/$leader/root" -ef / ] && refuse "its root folder is that of the physical host";
    exec env -i PATH="$PATH" nsenter --all --target "$leader" -- "$@"
"""

_CHROOT = """
    [ "$0" -ef / ] && refuse "its root folder is that of the physical host";
    exec env -i PATH="$PATH" chroot "$0" "$@"
"""

_BY_TECH = {"lxc": _LXC, "nspawn": _NSPAWN}


@dataclass(frozen=True)
class Container:
    name: str
    physical_host: str
    tech: str
    user: str
    chroot_path: str | None

    def entering(self, command: str) -> str:
        """Return what root runs on the physical host, to run `command` in the container."""
        script, target = self._way_in()
        inside = f"echo {_ENTERED}; {command}"
        login = ["su", "-l", "-s", "/bin/sh", "-c", inside, self.user]
        one_line = " ".join((_PRELUDE + script).split())
        return shlex.join(["/bin/sh", "-c", one_line, target, *login])

    def own_output(self, stdout: bytes, stderr: bytes) -> bytes:
        """Return what the command itself printed, or raise if it never started."""
        entered = _ENTERED_LINE.search(stdout)
        if not entered:
            reason = (stderr or stdout).decode(errors="replace").strip()
            raise self._unreachable(
                f"{reason or 'the command printed no error'}. Check that the container is running "
                "and has that user, and that the ssh user on the physical host is root or may "
                "use sudo"
            )
        return stdout[entered.end() :]

    def _way_in(self) -> tuple[str, str]:
        if self.user.startswith("-"):
            raise self._unreachable("container_user must not start with a dash")
        if self.chroot_path:
            if not self.chroot_path.startswith("/"):
                raise self._unreachable("chroot_path must be an absolute path")
            return _CHROOT, self.chroot_path
        if self.tech not in _BY_TECH:
            raise self._unreachable(f"container_tech must be {' or '.join(_BY_TECH)}")
        return _BY_TECH[self.tech], self.name

    def _unreachable(self, reason: str) -> Exception:
        kind = f"chroot {self.chroot_path}" if self.chroot_path else self.tech
        error: Exception = AnsibleConnectionFailure(
            f"Cannot enter container {self.name} ({kind}) on {self.physical_host} "
            f"as {self.user}: {reason}."
        )
        return error


def as_root(command: str) -> str:
    """Return `command`, one program and its arguments, under sudo unless the login is root."""
    return f"/bin/sh -c {shlex.quote(_SUDO_UNLESS_ROOT)} sh {command}"


def writing(path: str, empty: bool) -> str:
    """Return a command that stores its standard input in a file."""
    if empty:
        # With nothing to send, Ansible never closes standard input.
        return f"cat </dev/null >{shlex.quote(path)}"
    # After a failure the rest of the input is read, or Ansible would report a broken connection.
    return f"cat >{shlex.quote(path)} || {{ cat >/dev/null; exit 1; }}"


def reading(path: str) -> str:
    return f"cat <{shlex.quote(path)}"
