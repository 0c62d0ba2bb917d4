"""Shell commands that keep the binary on a target, and run it from there.

Each is sent as one line, because it passes through the user's login shell, and a newline does
not survive csh. A command that does not run the binary prints a notice instead.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from shlex import quote

from .binaries import Binary

MISS = "TENON-MISS"
TERMINAL = "TENON-TERMINAL"
STORED = "TENON-STORED"
NO_FOLDER = "TENON-NO-FOLDER"

_NOTICE = re.compile(rf"^({MISS}|{TERMINAL}|{STORED}|{NO_FOLDER})\b(.*)$", re.MULTILINE)

# become may keep the HOME of the login user, who could then swap the binary.
_OWN_HOME = '"$([ -O "$HOME" ] && echo "$HOME/.cache/tenon/bin")"'
_TEMPORARY = '"${TMPDIR:-/tmp}/tenon-$(id -u)"'

# `ls -ld` also tells a symbolic link from a folder.
_SKIP_UNLESS_PRIVATE = """
    [ -O "$tenon_dir" ] || continue;
    case $(ls -ld "$tenon_dir") in drwx------*) ;; *) continue;; esac;
"""

_RUN = f"""
    if [ -t 0 ]; then echo {TERMINAL}; exit 0; fi;
    tenon_platform=$(uname -sm);
    case $tenon_platform in %(digests)s *) tenon_digest=none;; esac;
    for tenon_dir in %(folders)s; do
        {_SKIP_UNLESS_PRIVATE}
        tenon_file=$tenon_dir/tenon-$tenon_digest;
        if [ -O "$tenon_file" ] && [ -x "$tenon_file" ]; then
            %(environment)s exec "$tenon_file" %(module)s -;
        fi;
    done;
    cat >/dev/null;
    echo {MISS} "$tenon_platform"
"""

# On a noexec mount `[ -x ]` is false. The rename makes concurrent uploads safe.
_STORE = f"""
    umask 077;
    for tenon_dir in %(folders)s; do
        mkdir -p "$tenon_dir" 2>/dev/null || continue;
        {_SKIP_UNLESS_PRIVATE}
        tenon_new=$(mktemp "$tenon_dir/tenon-new.XXXXXX") || continue;
        chmod 700 "$tenon_new";
        if [ ! -x "$tenon_new" ]; then rm -f "$tenon_new"; continue; fi;
        find "$tenon_dir" -maxdepth 1 -type f -name "tenon-*" -mtime +7 -delete 2>/dev/null;
        if cat >"$tenon_new" && [ $(wc -c <"$tenon_new") -eq %(size)d ]; then
            mv -f "$tenon_new" "$tenon_dir"/tenon-%(digest)s && echo {STORED} && exit 0;
        fi;
        rm -f "$tenon_new";
        exit 1;
    done;
    cat >/dev/null;
    echo {NO_FOLDER} %(folders)s
"""


def run_command(builds: Mapping[str, Binary], folder: str, environment: str, module: str) -> str:
    """Run the module on standard input, or print MISS and the platform."""
    cases = [f"{quote(uname)}) tenon_digest={quote(b.digest)};;" for uname, b in builds.items()]
    return _one_line(_RUN) % {
        "digests": " ".join(cases),
        "folders": _folders(folder),
        "environment": environment,
        "module": quote(module),
    }


def store_command(digest: str, size: int, folder: str) -> str:
    """Keep standard input as the binary and print STORED, or NO_FOLDER and the folders tried."""
    return _one_line(_STORE) % {"folders": _folders(folder), "digest": quote(digest), "size": size}


def notice(stdout: str) -> tuple[str | None, str]:
    """Return the notice in a command's output, if any, and the rest of its line."""
    found = _NOTICE.search(stdout)
    if not found:
        return None, ""
    return found[1], found[2].strip()


def _folders(chosen: str) -> str:
    return quote(chosen) if chosen else f"{_OWN_HOME} {_TEMPORARY}"


def _one_line(script: str) -> str:
    return " ".join(script.split())
