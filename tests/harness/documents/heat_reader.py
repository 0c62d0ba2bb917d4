"""Heat's own loader, with the arguments and answers of reader/main.go. Heat's Python runs it."""

import json
import sys
from pathlib import Path

import yaml
from heat.common import template_format
from oslo_serialization import jsonutils


def libyaml_problem(text):
    """Return libyaml's complaint and the text from where it stopped, or "" if it has none."""
    try:
        yaml.load(text, Loader=template_format.yaml_loader)
    except yaml.MarkedYAMLError as error:
        rest = text.removeprefix("\ufeff")[error.problem_mark.index :]
        return f"{error.context}: {error.problem} at {rest}"
    except Exception as error:
        return repr(error)
    return ""


class OlderMerges(template_format.yaml_loader):
    """Merges as PyYAML 6.0.1 does: from every merge key, and a mapping each time it is named."""

    def flatten_mapping(self, node):
        own = [entry for entry in node.value if not entry[0].tag.endswith(":merge")]
        named = [value for key, value in node.value if key.tag.endswith(":merge")]
        node.value, merged = own, []
        for value in named:
            for source in reversed(value.value) if value.id == "sequence" else [value]:
                self.flatten_mapping(source)
                merged += source.value
        node.value = merged + own
        super().flatten_mapping(node)


def stored(parse, text):
    """Return the value as Heat stores it, in JSON, or else the error."""
    try:
        return {"value": jsonutils.dumps(parse(text))}
    except Exception as error:  # PyYAML lets errors of many types through.
        return {"error": repr(error)}


def answer(text):
    # When libyaml refuses a text, Heat tries PyYAML's own parser, so it may still have a value.
    return stored(template_format.simple_parse, text) | {
        "libyaml": libyaml_problem(text),
        "older_merges": stored(lambda text: yaml.load(text, OlderMerges), text).get("value"),
    }


texts = json.loads(Path(sys.argv[1]).read_text())
Path(sys.argv[2]).write_text(json.dumps([answer(text) for text in texts]))
