"""Hatchling's hook, which adds the program and the collection to the Salt extension's wheel."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path.
sys.path.insert(0, str(Path(__file__).parent))

import collection
import program

# The program is static, so any C library will do. Go itself needs macOS 12.
TAGS = {
    "linux-amd64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux-arm64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin-amd64": "macosx_12_0_x86_64",
    "darwin-arm64": "macosx_12_0_arm64",
}


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # A checkout's extension runs the `tenon` on PATH.
        if not shutil.which("go"):
            sys.exit(
                "Cannot build Tenon from source: `go` is not on PATH. "
                "Install Go (https://go.dev/dl/), or install a wheel that `make dist` built."
            )
        platform = program.default_platform()
        if platform not in TAGS:
            sys.exit(f"Cannot build Tenon's wheel for {platform}, only for {', '.join(TAGS)}.")

        binary = program.build(platform)
        self.scratch = TemporaryDirectory()  # It is removed when the build's process ends.
        staged = Path(self.scratch.name, "collection")
        collection.stage(staged, [binary])

        build_data["tag"] = f"py3-none-{TAGS[platform]}"
        build_data["pure_python"] = False
        build_data["force_include"][str(staged)] = "ansible_collections/tenon/cloud"
        # The `tenon` command is a second copy, since a wheel holds no links. The fronts need their
        # own copy, because `pip install --target` may drop this one. It is not a Python launcher,
        # because a launcher could not be uploaded to a target.
        build_data["shared_scripts"][str(binary)] = "tenon"
