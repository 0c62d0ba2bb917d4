"""What Tenon declares to its users, as Ansible, Salt and the command line report it.

Names are the keys of mappings, so that a comparison allows new ones and misses none.
"""

import json
import re
from typing import Any

import yaml

from harness.sandbox import Sandbox
from releases import checkout, fronts

Json = dict[str, Any]


def ansible(sandbox: Sandbox) -> Json:
    names = [f"tenon.cloud.{name}" for name in sandbox.run("tenon", "list").stdout.split()]
    modules = _ansible_doc(sandbox, "module", *names)
    connections = _ansible_doc(sandbox, "connection", "tenon.cloud.ssh", "ssh")
    builtin = connections["ssh"]["doc"]["options"]
    ssh = connections["tenon.cloud.ssh"]["doc"]["options"]
    runtime = yaml.safe_load((checkout.COLLECTION / "meta/runtime.yml").read_text())
    return {
        "modules": {
            name.removeprefix("tenon.cloud."): {
                "options": _options(page["doc"]["options"]),
                "returns": {key: about["type"] for key, about in page["return"].items()},
            }
            for name, page in modules.items()
        },
        "action_groups": {
            name: _set(members) for name, members in runtime["action_groups"].items()
        },
        "connection": {
            "options": _options({name: ssh[name] for name in ssh if name not in builtin}),
            "has_builtin_options": builtin.keys() <= ssh.keys(),
        },
        "plugins": {
            f"{kind} {file.stem}": _plugin_options(sandbox, kind, f"tenon.cloud.{file.stem}")
            for kind in ("callback", "inventory", "lookup")
            for file in sorted(checkout.COLLECTION.glob(f"plugins/{kind}/*.py"))
        },
    }


def salt(sandbox: Sandbox) -> Json:
    found: Json = {"modules": {}, "states": {}}
    calls: dict[str, fronts.Call] = {
        f"{kind} {file.stem}": ("batch.describe", [kind, file.stem], {})
        for kind in found
        for file in sorted(checkout.EXTENSION.glob(f"saltext/tenon/{kind}/[a-z]*.py"))
    }

    def receive(call: str, result: Json) -> None:
        for name, function in sorted(result.items()):
            found[call.split()[0]][name] = {
                "positional": {argument: n for n, argument in enumerate(function["args"])},
                "options": _options(_salt_options(function["doc"])),
            }

    fronts.call_salt(checkout.Minion(sandbox), receive, calls)
    return found


def command(sandbox: Sandbox) -> Json:
    usage = sandbox.run("tenon", "--help").stdout
    return {
        "flags": _set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", usage)),
        "subcommands": _set(re.findall(r"^  tenon ([a-z]+)", usage, re.MULTILINE)),
        "modules": _set(sandbox.run("tenon", "list").stdout.split()),
    }


SURFACES = {"ansible": ansible, "salt": salt, "command": command}


def _ansible_doc(sandbox: Sandbox, kind: str, *names: str) -> Json:
    return json.loads(sandbox.run("ansible-doc", "--json", "--type", kind, *names).stdout)


def _plugin_options(sandbox: Sandbox, kind: str, name: str) -> Json:
    return _options(_ansible_doc(sandbox, kind, name)[name]["doc"]["options"])


def _options(declared: Json) -> Json:
    """Return an entry for each spelling, so that an option may be renamed and keep an alias."""
    found = {}
    for name, option in declared.items():
        spellings = [name, *option.get("aliases", [])]
        for spelling in spellings:
            further = {
                "type": option.get("type"),
                "elements": option.get("elements"),
                # A required option may become optional, so only the second is recorded.
                "optional": not option.get("required"),
                "same_as": _set([other for other in spellings if other != spelling]),
                "choices": _set(option.get("choices", [])),
                "variables": _set([variable["name"] for variable in option.get("vars", [])]),
                "environment": _set([variable["name"] for variable in option.get("env", [])]),
                "settings": _set([f"{s['section']}.{s['key']}" for s in option.get("ini", [])]),
                "options": _options(option.get("suboptions", {})),
            }
            found[spelling] = {"default": option.get("default")}
            found[spelling] |= {key: value for key, value in further.items() if value}
    return found


def _salt_options(docstring: str) -> Json:
    """Read a function's docstring into the form that ansible-doc gives."""
    return {
        name: {
            "required": " Required." in text,
            "default": next(map(yaml.safe_load, _quoted_after("Default:", text)), None),
            "choices": _quoted_after("One of", text),
            "aliases": _quoted_after("Also called", text),
        }
        for name, text in re.findall(r"^ *(\w+)\n +(.+)$", docstring, re.MULTILINE)
    }


def _quoted_after(words: str, text: str) -> list[str]:
    listing = re.search(rf"{words} (``[^`]*``(, )?)+", text)
    return re.findall(r"``([^`]*)``", listing[0]) if listing else []


def _set(names: list[str]) -> dict[str, bool]:
    return dict.fromkeys(names, True)
