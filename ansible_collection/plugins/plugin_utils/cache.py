"""Shell commands that keep the binary on a target, and run it from there.

Each is sent as one line, because it passes through the user's login shell, and a newline does
not survive csh. A command that does not run the binary prints a notice instead.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from shlex import quote

from .binaries import ANY_PLATFORM, Binary

MISS = "TENON-MISS"
TERMINAL = "TENON-TERMINAL"
STORED = "TENON-STORED"
NO_FOLDER = "TENON-NO-FOLDER"
UNFIT = "TENON-UNFIT"

_NOTICE = re.compile(rf"^({MISS}|{TERMINAL}|{STORED}|{NO_FOLDER}|{UNFIT})\b(.*)$", re.MULTILINE)

# Each command defines tenon_try, which returns only if its folder did not serve.
# become may keep the HOME of the login user, who could then swap the binary.
_TRY_USUAL_FOLDERS = """
    [ -O "$HOME" ] && tenon_try "$HOME/.cache/tenon/bin";
    tenon_try "${TMPDIR:-/tmp}/tenon-$(id -u)"
"""

# A folder inherits the S from a parent that is setgid.
_PRIVATE_FOLDER = "drwx--[-S]---"

# Every task runs this, so one `ls` shows both modes and the size, and the rest are builtins.
_RUN = f"""
    if [ -t 0 ]; then echo {TERMINAL}; exit 0; fi;
    tenon_platform=$(uname -sm);
    case $tenon_platform in %(builds)s *) tenon_key=none;; esac;
    tenon_try() {{
        tenon_file=$1/tenon-$tenon_key;
        if [ -h "$1" ] || [ -h "$tenon_file" ]; then return; fi;
        [ -O "$1" ] && [ -O "$tenon_file" ] && [ -x "$tenon_file" ] || return;
        tenon_listing=$(LS_BLOCK_SIZE=1 exec ls -ldn "$1" "$tenon_file");
        case $tenon_listing in *{_PRIVATE_FOLDER}*) ;; *) return;; esac;
        case $tenon_listing in *-rwx------*" $tenon_size "*) ;; *) return;; esac;
        %(environment)s exec "$tenon_file" %(module)s -;
    }};
    %(try_folders)s;
    cat >/dev/null;
    echo {MISS} "$tenon_platform"
"""

# Running a file renews its access time. An older busybox cannot ask for that.
_CLEAR_OLD = """
    tenon_clear() {
        find "$tenon_dir" -maxdepth 1 -type f
            "(" -name "tenon-[0-9a-f][0-9a-f][0-9a-f][0-9a-f]*" -o -name "tenon-new.*" ")"
            -mtime +7 "$@" -exec rm -f "{}" ";" 2>/dev/null;
    };
    tenon_clear -atime +7 || tenon_clear
"""

# On a noexec mount `[ -x ]` is false. The rename makes concurrent uploads safe.
# The version is asked for here because the controller may be of another platform.
_STORE = f"""
    umask 077;
    tenon_tried=;
    tenon_try() {{
        tenon_dir=$1;
        tenon_tried="$tenon_tried $tenon_dir";
        mkdir -p "$tenon_dir" 2>/dev/null && [ -O "$tenon_dir" ] || return;
        case $(ls -ld "$tenon_dir") in {_PRIVATE_FOLDER}*) ;; *) return;; esac;
        {_CLEAR_OLD};
        tenon_new=$(mktemp "$tenon_dir/tenon-new.XXXXXX") || return;
        chmod 700 "$tenon_new";
        if [ ! -x "$tenon_new" ]; then rm -f "$tenon_new"; return; fi;
        trap 'rm -f "$tenon_new"; cat >/dev/null' EXIT;
        cat >"$tenon_new" && [ $(wc -c <"$tenon_new") -eq %(size)d ] || exit 1;
        tenon_says=$("$tenon_new" --version 2>&1);
        if [ "$tenon_says" != %(version)s ]; then echo {UNFIT} "$tenon_says"; exit 0; fi;
        tenon_file=$tenon_dir/tenon-%(key)s;
        if [ -d "$tenon_file" ]; then rm -rf "$tenon_file"; fi;
        mv -f "$tenon_new" "$tenon_file" && echo {STORED};
        exit;
    }};
    %(try_folders)s;
    cat >/dev/null;
    echo {NO_FOLDER} "$tenon_tried"
"""


def run_command(builds: Mapping[str, Binary], folder: str, environment: str, module: str) -> str:
    """Run the module on standard input, or print MISS and the platform."""
    return _one_line(_RUN) % {
        "builds": " ".join(_case(platform, build) for platform, build in builds.items()),
        "try_folders": _try_folders(folder),
        "environment": environment,
        "module": quote(module),
    }


def store_command(build: Binary, version: str, folder: str) -> str:
    """Keep standard input as the binary and print STORED.

    Otherwise print NO_FOLDER and the folders tried, or UNFIT and what its --version gave.
    """
    return _one_line(_STORE) % {
        "try_folders": _try_folders(folder),
        "key": quote(build.key),
        "size": build.size,
        "version": quote(f"tenon {version}"),
    }


def notice(stdout: str) -> tuple[str | None, str]:
    """Return the notice in a command's output, if any, and the rest of its line."""
    found = _NOTICE.search(stdout)
    if not found:
        return None, ""
    return found[1], found[2].strip()


def _case(platform: str, build: Binary) -> str:
    pattern = platform if platform == ANY_PLATFORM else quote(platform)
    return f"{pattern}) tenon_key={quote(build.key)} tenon_size={build.size};;"


def _try_folders(chosen: str) -> str:
    return f"tenon_try {quote(chosen)}" if chosen else _one_line(_TRY_USUAL_FOLDERS)


def _one_line(script: str) -> str:
    return " ".join(script.split())
