"""Sorts two answers into agreement, a difference that docs/files.md states, or a fault."""

import json
import re

from harness.documents.readers import Answer

SAME, BOTH_REFUSE, UNEXPLAINED = "the same value", "both refuse", "unexplained"

# Each pattern is for libyaml's complaint, and the text from where it stopped.
ONLY_TENON_READS = {
    "an empty document": r"but found another document",
    "a tab": r"(cannot start any token|tab character .*) at \t",
    "a line break before a key's colon": r"did not find expected ',' or '}' at :",
    "no space after a colon or a tag": r"found unexpected ':'|a tag: did not find expected white",
    "an escaped single quote": r"unknown escape character at \\'",
    "an anchor that is defined again": r"found duplicate anchor",
    "odd white space in a tagged value": r"^KeyError.*\\x(a0|85)|base64 data into ascii",
}

# Tenon's error when version 3 of its parser cannot stand in for version 4.
NEEDS_VERSION_3 = (
    r"lone -|comment without preceding|mapping values are not allowed|starts with \? or :"
    r"|ends in a line of white space|an anchor's name|an alias has no anchor"
    r"|a key is missing|a key seems to run"
    # If version 3 gets further, the error is its own, about a form that only version 4 reads.
    r"|did not find expected ',' or|unknown escape character|found a tab character"
)
# Version 3 refuses an escaped slash, a question mark in brackets, and a tab that starts a block.
NEEDS_VERSION_4 = r"\\/|[\[{][\s\S]*[^\s\[{,]\s*\?|\?\s*\]|[|>].*\s+\t"

# Each pair of patterns is for Tenon's error, and for the text.
ONLY_HEAT_READS = {
    "a directive": (r"only YAML 1.1|unknown directive", r"%"),
    "a byte order mark inside the text": (r"", r"[\n\r\x85\u2028\u2029]\ufeff"),
    "an escaped surrogate": (r"invalid Unicode character escape", r"(?i)\\ud[89a-f]"),
    "a tagged value in a loose form": (
        r"not a valid !!(binary|int|float)",
        r"!!(binary|int|float)",
    ),
    "forms that need both parsers": (NEEDS_VERSION_3, NEEDS_VERSION_4),
}


LONE_TAG = r"(?<![^\s\[{,])!(\s*([\n\r\x85\u2028\u2029,:#\]}]|$)|\s+['\"|>])"


def verdict(text: str, heat: Answer, tenon: Answer) -> str:
    found = _verdict(text, heat, tenon)
    return (
        "any difference: a lone ! as a tag"
        if found == UNEXPLAINED and re.search(LONE_TAG, text)
        else found
    )


def _verdict(text: str, heat: Answer, tenon: Answer) -> str:
    if "error" in heat and "error" in tenon:
        return BOTH_REFUSE
    if "error" in heat:
        kinds = [
            kind for kind, sign in ONLY_TENON_READS.items() if re.search(sign, heat["libyaml"])
        ]
        return f"only Tenon reads: {kinds[0]}" if kinds else UNEXPLAINED
    if "error" in tenon:
        kind = _why_tenon_refuses(text, heat, tenon["error"])
        return f"only Heat reads: {kind}" if kind else UNEXPLAINED
    if _spelling(heat["value"]) == _spelling(tenon["value"]):
        return SAME
    kind = _why_values_differ(text, heat, _spelling(tenon["value"]))
    return f"another value: {kind}" if kind else UNEXPLAINED


def _spelling(value: str) -> str:
    """Spell JSON in one way, which still tells 1 from 1.0 and true, and keeps the order of keys."""
    return json.dumps(json.loads(value))


def _why_tenon_refuses(text: str, heat: Answer, error: str) -> str | None:
    if re.search(r"found unexpected ':' at :[\[{?]", heat["libyaml"]):
        return "no space after a colon"
    for kind, (in_error, in_text) in ONLY_HEAT_READS.items():
        if re.search(in_error, error) and re.search(in_text, text):
            return kind
    if "<< takes a mapping" in error and not heat["older_merges"]:
        return "repeated merges"
    return None


def _why_values_differ(text: str, heat: Answer, tenons: str) -> str | None:
    heats = _spelling(heat["value"])
    if heat["older_merges"] and _spelling(heat["older_merges"]) == tenons:
        return "repeated merges"
    if _spelling(re.sub(r"[\ud800-\udfff]", "\ufffd", _unescaped(heats))) == tenons:
        return "an escaped surrogate"
    if "!!set" in text and sorted(heats) == sorted(tenons):
        return "the order of a set"
    return None


def _unescaped(value: str) -> str:
    return json.dumps(json.loads(value), ensure_ascii=False)
