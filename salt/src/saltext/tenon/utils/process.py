"""Applies a state's `runas`, `cwd` and `env` to the binary, as Salt does to its `unless`."""

from __future__ import annotations

import os
import pwd
from collections.abc import Mapping, Sequence
from typing import Any

from saltext.tenon.utils.errors import FrontError

# Salt passes these to a state because they are also for `unless` and `onlyif`.
KEYWORDS = {"cwd", "env", "shell", "prepend_path", "root", "success_retcodes"}


def settings(low: Mapping[str, Any], functions: Mapping[str, Any]) -> dict[str, Any]:
    """Return arguments for subprocess.Popen."""
    popen: dict[str, Any] = {"env": dict(os.environ), "cwd": low.get("cwd")}
    if popen["cwd"] and not os.path.isdir(popen["cwd"]):
        raise FrontError(
            f"The state's cwd, {popen['cwd']}, is not a folder on the minion. "
            "Create the folder, or correct cwd."
        )
    if low.get("runas"):
        popen |= _as_user(str(low["runas"]), functions)
    popen["env"] |= _variables(low.get("env"))
    if low.get("prepend_path"):
        popen["env"]["PATH"] = f"{low['prepend_path']}:{popen['env'].get('PATH', '')}"
    return popen


def _variables(given: Any) -> dict[str, str]:
    """Read `env`: a mapping, or a list of them. If it is text, Salt takes it as the saltenv."""
    if not given or isinstance(given, str):
        return {}
    mappings = given if isinstance(given, Sequence) else [given]
    if not all(isinstance(mapping, Mapping) for mapping in mappings):
        raise FrontError(
            "The state's env must be a mapping, such as {NAME: value}, or a list of mappings."
        )
    return {str(name): str(value) for mapping in mappings for name, value in mapping.items()}


def _as_user(name: str, functions: Mapping[str, Any]) -> dict[str, Any]:
    try:
        user = pwd.getpwnam(name)
    except KeyError:
        raise FrontError(
            f"Cannot run as {name}: the minion has no such user. Create the user, or correct runas."
        ) from None
    if user.pw_uid == os.geteuid():
        return {}
    if os.geteuid() != 0:
        raise FrontError(
            f"Cannot run as {name}: the minion does not run as root. "
            "Run the minion as root, or remove runas."
        )
    # Use the user's variables. The minion's, such as KUBECONFIG, could name another cluster.
    listing = functions["cmd.run_stdout"](
        ["env", "-0"], runas=name, clean_env=True, output_loglevel="quiet"
    )
    return {
        "user": user.pw_uid,
        "group": user.pw_gid,
        "extra_groups": os.getgrouplist(name, user.pw_gid),
        "env": dict(entry.split("=", 1) for entry in listing.split("\0") if "=" in entry),
    }
