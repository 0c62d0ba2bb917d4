"""What the variables of the collection's plugins do, seen from stand-ins for ssh and the binary."""

import os
import re
from typing import Any

from releases import checkout, fronts
from releases.normalise import promised
from releases.stage import Stage

# It connects to nothing, so this needs no container and no root. It answers as a container does.
SSH = '#!/bin/sh\necho "$*" >> "$0.log"\necho TENON-ENTERED\n'
WRAPPER = f'#!/bin/sh\ntouch "$HOME/wrapper-ran"\nexec "{checkout.BIN}/tenon" "$@"\n'
# The inventory's values, and the programs that enter a container.
TELLING = re.compile(r"127\.[\d.]+|[\w/]*\bthe-\w+|lxc-attach|nsenter|chroot")


def plugins(stage: Stage) -> None:
    sandbox = stage.sandbox
    ssh, log = sandbox.write("bin/ssh", SSH), sandbox.write("bin/ssh.log", "")
    ssh.chmod(0o755)
    sandbox.env["PATH"] = f"{ssh.parent}{os.pathsep}{sandbox.env['PATH']}"
    sandbox.write("wrapper", WRAPPER)

    def receive(task: str, action: str, result: Any) -> None:
        if action == "raw":
            line = log.read_text()
            log.write_text("")
            [host] = re.findall(r"\btrue (\w+)", line)
            stage.note(f"{task} for {host}", sorted(set(TELLING.findall(line))), action)
        elif action == "shell":
            stage.note(task, result["stdout"], action)
        else:
            stage.note(task, promised(result), action)

    fronts.play(sandbox, receive, "--inventory", "inventory.yaml", "plugins.yaml")
    stage.note("tenon_binary ran", (sandbox.home / "wrapper-ran").exists(), "")
    stage.note("Files in tenon_cache_dir", len(list(sandbox.root.glob("cache/*"))), "")
