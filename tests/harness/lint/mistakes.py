"""Mistakes in a YAML file, made as a slip of the hand makes them, with no knowledge of lint."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Any

import yaml
from heatclient.common import template_format

Path = tuple[Any, ...]

DEFINITIONS = (
    "parameters",
    "parameter_defaults",
    "resources",
    "conditions",
    "outputs",
    "resource_registry",
)
MIXED_UP = {
    "get_param": "get_resource",
    "get_resource": "get_param",
    "get_attr": "get_resource",
    "string": "number",
    "number": "comma_delimited_list",
    "boolean": "string",
    "comma_delimited_list": "string",
    "json": "boolean",
}
OLD_VERSIONS = ("2013-05-23", "2015-04-30", "2015-10-15", "2016-10-14")
# What an older version may lack.
NEWER_WORDS = (
    "conditions condition if repeat digest str_split map_merge yaql filter make_url list_concat "
    "str_replace_strict modulo"
)


@dataclass
class Mistake:
    kind: str
    text: str
    path: str
    # The lines of the file that were changed, or that hold what was removed.
    lines: set[int]
    # A finding is also in the right place on a line that has one of these words.
    words: list[str] = field(default_factory=list)


def misspelt(word: str, rng: Random) -> str:
    at = rng.randrange(len(word))
    swapped = word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]
    slips = [word[:at] + word[at + 1 :], word[:at] + word[at] + word[at:], swapped, word + "s"]
    return rng.choice([slip for slip in slips if slip and slip != word])


def entries(v: Any, path: Path = ()) -> list[tuple[Any, Path]]:
    """Return each value's holder, and its path."""
    keys = v if isinstance(v, dict) else range(len(v)) if isinstance(v, list) else []
    return [e for key in keys for e in [(v, (*path, key)), *entries(v[key], (*path, key))]]


def rename(holder: dict[str, Any], old: str, new: str) -> None:
    items = [(new if key == old else key, v) for key, v in holder.items()]
    holder.clear()
    holder.update(items)


def other_value(v: Any, rng: Random) -> Any:
    if isinstance(v, list):
        return rng.choice([v[0], "one", v + v])
    if isinstance(v, dict):
        return rng.choice([[v], "one", None])
    if isinstance(v, bool):
        return rng.choice(["maybe", 2, [v]])
    if isinstance(v, int):
        return rng.choice([-v - 1, v + 0.5, 70001, "many", [v]])
    return rng.choice([[v], {"name": v}, 7, 1.5, ""])


def change(kind: str, document: Any, holder: Any, path: Path, rng: Random) -> Path | None:
    """Return the path of what was changed, or None if this kind does not fit here."""
    key, parent = path[-1], path[:-1]
    v = holder[key]
    if kind == "misspelt key" and isinstance(key, str):
        new = misspelt(key, rng)
        rename(holder, key, new)
        return (*parent, new)
    if kind == "misspelt value" and isinstance(v, str):
        holder[key] = misspelt(v, rng)
    elif kind == "left out":
        del holder[key]
        return parent
    elif kind == "wrong value":
        holder[key] = other_value(v, rng)
    elif kind == "mixed up" and key in MIXED_UP and key.startswith("get_"):
        rename(holder, key, MIXED_UP[key])
        return (*parent, MIXED_UP[key])
    elif kind == "mixed up" and key == "type" and v in MIXED_UP:
        holder[key] = MIXED_UP[v]
    elif kind == "outdented" and len(path) > 1 and isinstance(key, str):
        [outer] = [h for h, p in entries(document) if p == parent]
        if not isinstance(outer, dict) or key in outer:
            return None
        outer[key] = holder.pop(key)
        return (*parent[:-1], key)
    elif kind == "older version" and key == "heat_template_version":
        holder[key] = rng.choice(OLD_VERSIONS)
    elif kind == "new dependency" and parent == ("resources",) and "depends_on" not in v:
        v["depends_on"] = rng.choice(list(holder))
        return (*path, "depends_on")
    else:
        return None
    return path


def lines_of(text: str, path: Path) -> set[int]:
    """Return the line of an entry's key, and the first of its value."""
    key = node = yaml.compose(text)
    for step in path:
        if isinstance(node, yaml.SequenceNode):
            key = node = node.value[step]
        else:
            key, node = next(pair for pair in node.value if pair[0].value == step)
    return {key.start_mark.line + 1, node.start_mark.line + 1}


def dump(document: Any) -> str:
    dumper = type("Dumper", (yaml.SafeDumper,), {"ignore_aliases": lambda *_: True})
    return yaml.dump(document, Dumper=dumper, sort_keys=False)


def broken_syntax(text: str, rng: Random) -> Mistake:
    lines = dump(template_format.parse(text) if "ersion" in text else yaml.safe_load(text))
    lines = lines.splitlines(keepends=True)
    at = rng.choice([i for i, line in enumerate(lines) if ": " in line])
    slips = [" " + lines[at], "\t" + lines[at], lines[at].replace(": ", ": [", 1)]
    lines[at] = rng.choice([*slips, lines[at].replace(": ", " ", 1)])
    # A parser can notice only on the next line that this one was wrong.
    return Mistake("broken syntax", "".join(lines), f"line {at + 1}", {at + 1, at + 2})


KINDS = {
    "misspelt key": 6,
    "misspelt value": 5,
    "left out": 4,
    "wrong value": 5,
    "mixed up": 2,
    "outdented": 2,
    "older version": 0.5,
    "new dependency": 1,
    "broken syntax": 1,
}


def make(text: str, rng: Random) -> Mistake:
    while True:
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        if kind == "broken syntax":
            return broken_syntax(text, rng)
        document = yaml.load(text, Loader=template_format.yaml_loader)
        places = entries(document)
        for holder, path in rng.sample(places, len(places)):
            names = words(kind, path, holder[path[-1]])
            if (changed := change(kind, document, holder, path, rng)) is not None:
                written = dump(document)
                where = ".".join(map(str, path))
                return Mistake(kind, written, where, lines_of(written, changed), names)


def words(kind: str, path: Path, v: Any) -> list[str]:
    """A mistake in a definition shows where its name is used."""
    if kind == "older version":
        return NEWER_WORDS.split()
    section = str(path[0]).lower()
    if section not in DEFINITIONS or (section == "resources" and len(path) > 2):
        return []
    return [path[1]] if len(path) > 1 else list(v)


def mentions(line: str, word: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(word)}(?!\w)", line) is not None
