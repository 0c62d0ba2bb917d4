"""Shell commands that keep the binary on a target, and run it from there.

Each is one line of POSIX shell, because it passes through the user's login shell, and a
newline does not survive csh. A command that cannot do its job prints a notice instead.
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

# become may keep the login user's HOME, who could then swap the binary.
_DEFAULT_FOLDERS = '"$([ -O "$HOME" ] && echo "$HOME/.cache/tenon/bin")" "${TMPDIR:-/tmp}/tenon-$(id -u)"'

# `ls -ld` also tells a symbolic link from a folder.
_SKIP_UNLESS_PRIVATE = """
    [ -O "$tenon_dir" ] || continue;
    case $(ls -ld "$tenon_dir") in drwx------*) ;; *) continue;; esac;
"""


def run_command(
    binaries: Mapping[str, Binary], folder: str | None, environment: str, module: str
) -> str:
    """Run the module on standard input, or print MISS and the platform."""
    digests = " ".join(
        f"{quote(uname)}) tenon_digest={quote(binary.digest)};;"
        for uname, binary in binaries.items()
    )
    run = _one_line(f"""
        if [ -t 0 ]; then echo {TERMINAL}; exit 0; fi;
        tenon_platform=$(uname -sm);
        case $tenon_platform in @DIGESTS@ *) tenon_digest=none;; esac;
        for tenon_dir in @FOLDERS@; do
            {_SKIP_UNLESS_PRIVATE}
            tenon_file=$tenon_dir/tenon-$tenon_digest;
            if [ -O "$tenon_file" ] && [ -x "$tenon_file" ]; then
                @ENVIRONMENT@ exec "$tenon_file" @MODULE@ -;
            fi;
        done;
        cat >/dev/null;
        echo {MISS} "$tenon_platform"
    """)
    return _fill(
        run,
        DIGESTS=digests,
        FOLDERS=_folders(folder),
        ENVIRONMENT=environment,
        MODULE=quote(module),
    )


def store_command(digest: str, size: int, folder: str | None) -> str:
    """Keep standard input as the binary, or print NO_FOLDER and the folders tried."""
    # On a noexec mount `[ -x ]` is false. The rename makes concurrent uploads safe.
    store = _one_line(f"""
        umask 077;
        for tenon_dir in @FOLDERS@; do
            mkdir -p "$tenon_dir" 2>/dev/null || continue;
            {_SKIP_UNLESS_PRIVATE}
            tenon_new=$(mktemp "$tenon_dir/tenon-new.XXXXXX") || continue;
            chmod 700 "$tenon_new";
            if [ ! -x "$tenon_new" ]; then rm -f "$tenon_new"; continue; fi;
            find "$tenon_dir" -maxdepth 1 -type f -name "tenon-*" -mtime +7 -delete 2>/dev/null;
            if cat >"$tenon_new" && [ $(wc -c <"$tenon_new") -eq {size} ]; then
                mv -f "$tenon_new" "$tenon_dir"/tenon-@DIGEST@ && echo {STORED} && exit 0;
            fi;
            rm -f "$tenon_new";
            exit 1;
        done;
        cat >/dev/null;
        echo {NO_FOLDER} @FOLDERS@
    """)
    return _fill(store, FOLDERS=_folders(folder), DIGEST=quote(digest))


def notice(stdout: str) -> tuple[str | None, str]:
    """Return the notice in a command's output, if any, and the rest of its line."""
    found = _NOTICE.search(stdout)
    if not found:
        return None, ""
    return found[1], found[2].strip()


def _folders(chosen: str | None) -> str:
    return quote(chosen) if chosen else _DEFAULT_FOLDERS


def _one_line(script: str) -> str:
    return " ".join(script.split())


def _fill(script: str, **values: str) -> str:
    """Fill @NAMES@ in one pass, so that a user's text is never reflowed or filled in turn."""
    return re.sub(r"@([A-Z]+)@", lambda name: values[name[1]], script)
