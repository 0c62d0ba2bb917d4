"""Reads the controller's files for a task with `files_from: controller`, into memory.

Only Go parses templates, so the controller's own binary says which files the task names.
"""

from __future__ import annotations

import base64
import os
from typing import Any

from ansible.errors import AnsibleActionFail, AnsibleError
from ansible.parsing.vault import is_encrypted

from . import controller

KEY = "_tenon_supplied"
MISSING_KEY = "_tenon_missing"
MAX_MIB = 16


class ControllerFiles:
    def __init__(self, action: Any) -> None:
        self._action = action

    def gather(self, program: str, module: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """Return the paths, files and folders that the binary needs."""
        readers = {"paths": self._locate, "files": self._read, "folders": _list}
        supplied: dict[str, dict[str, Any]] = {kind: {} for kind in readers}
        request = {**arguments, KEY: supplied}
        while lacks := controller.ask(program, ["files", module], request)["lacks"]:
            for kind, keys in lacks.items():
                supplied[kind] |= {key: readers[kind](key) for key in keys}
        return supplied

    def hint(self, missing: list[str]) -> str:
        """Return what to add to the message of a task whose target lacks some files."""
        found = ", ".join(name for name in missing if os.path.exists(self._locate(name)))
        if not found:
            return ""
        return f". The controller has {found}; to read files from there, set files_from: controller"

    def _locate(self, name: str) -> str:
        try:
            return os.path.abspath(str(self._action._find_needle("files", name)))
        except AnsibleError:
            return str(self._action._loader.path_dwim(name))

    def _read(self, path: str) -> str | None:
        try:
            with open(path, "rb") as file:
                content = file.read((MAX_MIB << 20) + 1)
            if len(content) > MAX_MIB << 20:
                raise AnsibleError(f"it is larger than the limit of {MAX_MIB} MiB")
            if is_encrypted(content):
                # The loader's own method would write the decrypted content to a temporary file.
                content = self._action._loader._vault.decrypt(content)
        except FileNotFoundError:
            return None
        except (OSError, AnsibleError) as error:
            raise AnsibleActionFail(f"Cannot read {path} on the controller: {error}") from None
        return base64.b64encode(content).decode()


def _list(folder: str) -> list[str] | None:
    try:
        return sorted(entry.name for entry in os.scandir(folder) if entry.is_file())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise AnsibleActionFail(f"Cannot list {folder} on the controller: {error}") from None
