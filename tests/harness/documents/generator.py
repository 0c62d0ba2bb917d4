"""Seeded YAML documents in every style, and copies of them with slips of the hand."""

import json
import random

WORDS = [
    *(
        "web",
        "OS::Heat::None",
        "two words",
        "é",
        "日本",
        "😀",
        "a#b",
        "a-b",
        "-a",
        "-",
        "a:b",
        "a?b",
    ),
    *("/login?next=home", "http://x.example:80/a?b=c&d", "$x", "a%b", "a@b", "a!", "it's", 'a"b'),
    *("a\\b", "a\tb", "a\u00a0b", "a*", "a|b", "<a>", "10.0.0.0/24", "--flag", "a=b"),
]
# Inside brackets these mean something else, or nothing.
BLOCK_WORDS = ["a, b", "a[0]", "${x}", "?a", ":a", "::1", "a]"]
TYPED = [
    *("yes", "No", "ON", "off", "y", "n", "true", "tRue", "FALSE", "~", "null", "Null", "nULL"),
    *("0", "-0", "+7", "0644", "089", "0o17", "0x1F", "-0xa_b", "0b101", "1_000", "1__", "1:30"),
    *("80:80", "-1:02:03", "0:30", "123456789012345678901234567890", "1.0", "1.", ".5", "-.5"),
    *("1e3", "1.0e3", "1.0e+3", "1.5E-7", "1_0.0_1", "1:30.5", "-0.0", ".inf", "-.INF", ".NaN"),
    *("NaN", "Infinity", "1.0e+400", "1.2.3", "2018-08-31", "2001-12-14T21:59:43.10Z", "1.10"),
]
TAGGED = [
    *("!!str 12", "!!str", "!!int '0x10'", "!!int 1_0", "!!float 1", "!!float '1e3'", "!!bool Yes"),
    *("!!null x", "!!binary aGk=", "!!timestamp 2018-08-31", "!<tag:yaml.org,2002:str> yes"),
    *("!!set {a}", "!!omap [a: 1, b: 2]", "!!pairs [a: 1, a: 2]", "!!map {a: 1}", "!!seq [a]"),
    "! 12",
]
ESCAPES = [
    *(f"\\{letter}" for letter in '0abtnvfre "/\\N_LP\t'),
    *("\\x41", "\\xe9", "\\u00e9", "\\U0001F600", "'", "#", ": ", "  ", "\t"),
]
STARTS = [
    *("---\n", "--- # Note.\n", "# Note.\n\n", "\n", "%YAML 1.1\n---\n", "%YAML 1.2\n---\n"),
    *("%TAG !y! tag:yaml.org,2002:\n---\nt: !y!str 1\n", "--- !!map\n", "\ufeff", "---\n---\n"),
]
ENDS = ["...\n", "# Note.", "\n\n", "  ", "      ", "\t\n", "---\n"]
LINE_BREAKS = ["\r\n", "\r\n", "\r", "\x85", "\u2028"]
SLIPS = [
    *" \t\n\r:-?,[]{}#&*!|>'\"%@`\\=.0_",
    *("  ", ": ", "- ", "? ", " #", "\n\t", "\n\n", "<<", "---", "...", "\x85", "\u2029", "\ufeff"),
    *("\x00", "\x1b", "\u00a0"),
]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.anchors: list[str] = []
        self.mappings: list[str] = []

    def document(self) -> str:
        self.anchors, self.mappings = [], []
        if self.chance(0.04):
            return self.as_json()
        text = self.flow_mapping(2, "") if self.chance(0.05) else self.mapping(2, "")
        text = self.rarely(STARTS) + text + self.rarely(ENDS)
        if self.chance(0.1):
            text = text.removesuffix("\n")
        return text.replace("\n", self.rarely(LINE_BREAKS) or "\n")

    def mutated(self) -> str:
        text = self.document()
        for _ in range(self.pick([1, 1, 2])):
            at = self.random.randrange(len(text) + 1)
            slip, lost = self.pick([(self.pick(SLIPS), 0), (self.pick(SLIPS), 1), ("", 1)])
            text = text[:at] + slip + text[at + lost :]
        return text

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, choices):
        return self.random.choice(choices)

    def rarely(self, choices: list[str], share: float = 0.15) -> str:
        return self.pick(choices) if self.chance(share) else ""

    def some(self, least: int = 1) -> range:
        return range(self.random.randint(least, 3))

    def as_json(self) -> str:
        values = [None, True, 1, -0.0, 1e22, float("nan"), 10**30, [], {"a": [1.5]}, *WORDS]
        content = {self.pick(WORDS): self.pick(values) for _ in self.some()}
        indent, escaped = self.pick([None, 2, "\t"]), self.chance(0.5)
        text = json.dumps(content, indent=indent, ensure_ascii=escaped)
        return text.replace("/", self.pick(["/", "\\/"]))

    def gap(self) -> str:
        return self.rarely(["  ", "\t", " \t"], 0.05) or " "

    def line_end(self, indent: str) -> str:
        comment = self.rarely([" # Note: [a", "\t# Note.", " ", "\t"], 0.1)
        return (
            comment + "\n" + self.rarely(["\n", indent + "\n", "# Note.\n", indent + " #\n"], 0.1)
        )

    def scalar(self, indent: str, words: list[str] = WORDS) -> str:
        """Write a scalar. It runs over several lines only if it has an indent for them."""
        folds = [f"\n{indent}", f"\n\n{indent}", f" \n{indent}\t"] if indent else [" "]
        match self.pick(["plain", "plain", "typed", "typed", "single", "double", "long"]):
            case "plain":
                return self.pick(words)
            case "typed":
                return self.pick(TYPED)
            case "single":
                pieces = [*self.random.sample(WORDS + TYPED, 5), *folds]
                return (
                    "'" + "".join(self.pick(pieces).replace("'", "''") for _ in self.some(0)) + "'"
                )
            case "double":
                pieces = [*ESCAPES, "a", "é", "yes", *folds, "\\" + folds[0]]
                return '"' + "".join(self.pick(pieces) for _ in self.some(0)) + '"'
        return "web" + self.pick(folds) + self.pick(words)

    def key(self) -> str:
        return self.scalar("") if self.chance(0.3) else self.pick("abcdefgh")

    def anchored(self, text: str, is_mapping: bool = False) -> str:
        """Sometimes put an anchor before a value, which starts with white space."""
        if not self.chance(0.15):
            return text
        name = self.pick(["a", "A_", "a-"]) + str(len(self.anchors))
        self.anchors.append(name)
        if is_mapping:
            self.mappings.append(name)
        return f" &{name}{text}"

    def merge(self) -> str:
        aliases = [f"*{self.pick(self.mappings)}" for _ in self.some()]
        return "<<: " + self.pick([aliases[0], f"[{', '.join(aliases)}]", "{a: merged}"])

    def flow(self, depth: int, indent: str, words: list[str] = WORDS) -> str:
        """Write a value that needs no indentation, with white space before it."""
        if self.anchors and self.chance(0.15):
            return f" *{self.pick(self.anchors)}"
        if self.chance(0.06):
            return f" {self.pick(TAGGED)} "
        if depth <= 0 or self.chance(0.5):
            return self.anchored(self.gap() + self.scalar(indent + " ", words))
        if self.chance(0.5):
            return self.anchored(" " + self.flow_mapping(depth, indent), is_mapping=True)
        items = [
            self.flow_entry(depth, indent) if self.chance(0.1) else self.flow(depth - 1, indent)
            for _ in self.some(0)
        ]
        return self.anchored(f" [{self.joined(items, indent)}]")

    def flow_mapping(self, depth: int, indent: str) -> str:
        return (
            "{" + self.joined([self.flow_entry(depth, indent) for _ in self.some(0)], indent) + "}"
        )

    def flow_entry(self, depth: int, indent: str) -> str:
        if self.mappings and self.chance(0.15):
            return self.merge()
        if self.chance(0.1):
            return self.key() + self.pick(["", ": "])
        if self.chance(0.05):
            return f'"{self.pick("abc")}":{self.flow(depth - 1, indent).lstrip()}'
        return self.rarely(["? "], 0.05) + self.key() + ":" + self.flow(depth - 1, indent)

    def joined(self, items: list[str], indent: str) -> str:
        breaks = [f"\n{indent} ", f" # Note.\n{indent}  ", "\n", f"\n{indent} \t"]
        spaced = [self.rarely(breaks) + self.pick([item, item.lstrip()]) for item in items]
        return ",".join(spaced) + (self.rarely([",", " ", f"\n{indent}"]) if items else "")

    def block_text(self, indent: str) -> str:
        header = self.pick("|>") + self.pick(["", "", "-", "+", "2", "2-", "+2"])
        lines = [*WORDS[:4], "", "", " ", "  more", "\tcommand", "# text", "a: [b", "---", "end "]
        body = [self.pick(["#!/bin/sh", "first"]), *(self.pick(lines) for _ in self.some(0))]
        text = "".join(f"{indent}  {line}\n" if line else "\n" for line in body)
        return (
            " " + header + self.rarely([" # Note.", " ", "\t"]) + "\n" + self.rarely(["\n"]) + text
        )

    def block(self, depth: int, indent: str) -> str:
        """Write what follows a key's colon or an item's dash."""
        inner = indent + self.pick([" ", "  ", "  ", "    "])
        kind = self.pick(["flow", "flow", "flow", "text", *(["mapping", "list"] * depth)])
        if self.chance(0.04):
            return self.line_end(indent)
        match kind:
            case "text":
                return self.anchored(self.block_text(indent))
            case "mapping":
                return self.anchored("\n" + self.mapping(depth - 1, inner), is_mapping=True)
            case "list":
                return self.anchored("\n" + self.items(depth - 1, self.pick([indent, inner])))
        return self.flow(2, indent, WORDS + BLOCK_WORDS) + self.line_end(indent)

    def items(self, depth: int, indent: str) -> str:
        return "".join(
            f"{indent}- {self.mapping(depth, indent + '  ').lstrip(' ')}"
            if self.chance(0.3)
            else f"{indent}-{self.block(depth, indent)}"
            for _ in self.some()
        )

    def mapping(self, depth: int, indent: str) -> str:
        text = ""
        for _ in self.some():
            if self.mappings and self.chance(0.3):
                text += f"{indent}{self.merge()}\n"
            key = f"? {self.key()}\n{indent}" if self.chance(0.04) else self.key()
            text += f"{indent}{key}:{self.block(depth, indent)}"
        return text
