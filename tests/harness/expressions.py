"""Seeded expressions for every version of Heat's templates. Some are wrong on purpose."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from harness.heat import Json

AWS, HEAT_CFN = "2010-09-09", "2012-12-12"
ALIASES = {
    "newton": "2016-10-14",
    "ocata": "2017-02-24",
    "pike": "2017-09-01",
    "queens": "2018-03-02",
    "rocky": "2018-08-31",
    "wallaby": "2021-04-16",
}
EARLY_DATES = ["2013-05-23", "2014-10-16", "2015-04-30", "2015-10-15", "2016-04-08"]
VERSIONS = [AWS, HEAT_CFN, *EARLY_DATES, *ALIASES.values(), *ALIASES]

# The first and the last version that have some functions. CloudFormation's sort before HOT's.
FUNCTIONS = {
    (AWS, AWS): "Fn::If",
    (AWS, HEAT_CFN): "Fn::FindInMap Fn::GetAtt",
    (AWS, "2013-05-23"): "Ref Fn::GetAZs Fn::Join Fn::Split Fn::Replace Fn::Base64"
    " Fn::MemberListToMap Fn::ResourceFacade",
    (AWS, "2015-04-30"): "Fn::Select",
    ("2013-05-23", "9"): "get_param get_resource get_attr get_file list_join str_replace"
    " resource_facade",
    ("2015-04-30", "9"): "repeat digest",
    ("2015-10-15", "9"): "str_split",
    ("2016-04-08", "9"): "map_merge",
    ("2016-10-14", "9"): "yaql map_replace if",
    ("2017-02-24", "9"): "filter str_replace_strict",
    ("2017-09-01", "9"): "make_url list_concat list_concat_unique str_replace_vstrict contains",
}
CONDITION_FUNCTIONS = {
    (AWS, AWS): "Fn::Equals Fn::Not Fn::And Fn::Or Ref Fn::FindInMap",
    ("2016-10-14", "9"): "equals not and or get_param",
    ("2017-09-01", "9"): "contains yaql",
}
EVERY_FUNCTION = " ".join(FUNCTIONS.values()).split()
# What Tenon never evaluates.
OPAQUE = {"yaql", "condition yaql", "resource_facade", "Fn::ResourceFacade", "Fn::GetAZs"}
# The cases for which Heat is likely to refuse a whole stack.
ODD = {"foreign call", "malformed call"}

# The functions that can give each kind of value. Those under "any" can give every kind.
GIVE = {
    "text": "list_join Fn::Join str_replace str_replace_strict str_replace_vstrict Fn::Replace"
    " digest make_url Fn::Base64 get_file get_resource",
    "texts": "str_split Fn::Split repeat filter list_concat list_concat_unique",
    "list": "repeat filter list_concat list_concat_unique",
    "map": "map_merge map_replace Fn::MemberListToMap",
    "boolean": "contains",
    "number": "",
    "any": "get_param Ref if Fn::If Fn::Select Fn::FindInMap",
}
KINDS = [kind for kind in GIVE if kind != "any"]
TYPES = {
    "text": ("string", "String"),
    "texts": ("comma_delimited_list", "CommaDelimitedList"),
    "number": ("number", "Number"),
    "boolean": ("boolean", "Boolean"),
    "json": ("json", "Json"),
}

KEYS = ["a", "b", "ab", "ba", "aa", "abc", "$a", "%a%", "é", "éa", "Z", "0", "1", "a b", "😀"]
TEXTS = [
    *KEYS,
    *[
        "",
        "",
        " ",
        ",",
        "a,b",
        "a, b,,c,",
        "aaa",
        "abcab $a %a% é",
        "ÿß",
        "日本,語",
        "a\nb\n",
        "\t",
    ],
    *['"q" \\', "<&>'", "\x7f\u2028", "a/b?c=d&e#f+g~*", "%2F", "[::1]", "::1", "[h]", "a@b:c"],
    *["true", "None", "null", "{}", "[]", "-1", "1.0", "010"],
]
NUMBERS = [0, 1, -1, 2, 80, 0.0, -0.0, 1.0, 1.5, 0.1, 1e-5, 1e16, 1e22, 2**53 + 1, 2.0**53, 10**25]
NUMERALS = [" 7 ", "+3", "007", "1_000", "1e3", ".5", "5.", "-0", "inf", "-Infinity", "nan", "٣"]
TRUTHS = ["true", "False", "TRUE", "yes", "off", " on ", "t", "N", "1", 0, 1]
INDEXES = [0, 0, 0, 1, 1, -1, -1, "0", "1", "-1", 7, -7, " 1", "+0", "١", "1.0", 1.0, True, 10**25]
SHA3 = [f"sha3_{bits}" for bits in (224, 256, 384, 512)]
ALGORITHMS = ["md5", "MD5", "sha1", "sha224", "SHA256", "Sha384", "sha512", *SHA3, "blake2b"]
ALIKE = [1, 1.0, True, "1", 0, -0.0, False, "", None, [], {}, [1], [True], 2**53 + 1, 2.0**53]

FILES = {"plain.txt": "a,b $a\n", "wide.txt": "é 日本\r\n%a%", "data.json": '{"b": 1, "a": [2.0]}'}
NOTE = {"b": ["x", {"a": None, "1": 1.0}], "a": "é,a", "0": True}
RESOURCES = {
    "note": {"type": "OS::Heat::Value", "properties": {"value": NOTE}},
    "nothing": {"type": "OS::Heat::None"},
}


@dataclass
class Case:
    """One expression, with what it reads. Every name that it adds starts with its own."""

    name: str
    function: str
    output: Json = field(default_factory=dict)
    parameters: Json = field(default_factory=dict)
    conditions: Json = field(default_factory=dict)
    mappings: Json = field(default_factory=dict)
    given: Json = field(default_factory=dict)
    defaults: Json = field(default_factory=dict)


def merged(cases: list[Case], part: str) -> Json:
    return {name: value for case in cases for name, value in getattr(case, part).items()}


class Generator:
    """Makes cases for a top template or, if `nested`, for one that gets them as properties."""

    def __init__(self, version: str, nested: bool, seed: int) -> None:
        self.version, self.nested = version, nested
        self.date = ALIASES.get(version, version)
        self.is_cfn = version in (AWS, HEAT_CFN)
        self.functions = self._available(FUNCTIONS)
        self.condition_functions = self._available(CONDITION_FUNCTIONS)
        self._random = random.Random(f"{version} {nested} {seed}")
        self._case = Case("", "")
        self._callable = self.functions
        self._depth = 0
        pseudo = "AWS::Region" if self.is_cfn else "OS::project_id"
        self.defaults = {pseudo: "eu-west-1"} if self._chance(0.5) else {}

    def cases(self, each: int) -> list[Case]:
        """Return `each` cases of every function, condition function and type of parameter."""
        roots: dict[str, Callable[[], Any]] = {
            **{name: lambda name=name: self._call(name, "any") for name in self.functions},
            **{
                f"condition {name}": lambda name=name: self._if("any", self._condition(name))
                for name in self.condition_functions
            },
            **{
                f"parameter {names[0]}": lambda kind=kind: self._read(self._parameter(kind))
                for kind, names in TYPES.items()
            },
        }
        if self.nested and self.condition_functions:
            roots["output's condition"] = self._conditional_output
        odd = {"foreign call": self._foreign_call, "malformed call": self._malformed_call}
        cases: list[Case] = []
        for function, make in [*roots.items()] * each + [*odd.items()] * (each // 3):
            self._case = Case(f"case{len(cases)}", function)
            self._case.output["value"] = make()
            cases.append(self._case)
        return cases

    def template(self, cases: list[Case], outputs: Json, resources: Json) -> Json:
        """Return a template of this version. Outputs and resources are given in HOT's words."""
        sections = {
            "parameters": merged(cases, "parameters"),
            "conditions": merged(cases, "conditions"),
            "mappings": merged(cases, "mappings"),
            "resources": {
                name: self._spelled(one) for name, one in (RESOURCES | resources).items()
            },
            "outputs": {name: self._spelled(one) for name, one in outputs.items()},
        }
        keys = {AWS: "AWSTemplateFormatVersion", HEAT_CFN: "HeatTemplateFormatVersion"}
        version = {keys.get(self.version, "heat_template_version"): self.version}
        return version | self._spelled({name: part for name, part in sections.items() if part})

    def _available(self, table: dict[tuple[str, str], str]) -> list[str]:
        spans = (names for (first, last), names in table.items() if first <= self.date <= last)
        return " ".join(spans).split()

    def _spelled(self, fields: Json) -> Json:
        return {name.title() if self.is_cfn else name: value for name, value in fields.items()}

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _pick(self, *choices: Any) -> Any:
        return self._random.choice(choices)

    def _some(self, make: Callable[[], Any], least: int = 0) -> list[Any]:
        return [make() for _ in range(max(least, self._pick(0, 1, 2, 2, 3, 3)))]

    def _add(self, section: Json, value: Any) -> str:
        name = f"{self._case.name}_{len(section)}"
        section[name] = value
        return name

    def _data(self, kind: str) -> Any:
        """Return a value with no function in it."""
        outer, self._callable = self._callable, []
        value = self._literal(kind)
        self._callable = outer
        return value

    def _value(self, kind: str) -> Any:
        """Return a literal or a call that gives this kind of value, or now and then another."""
        if self._callable is self.functions and self._chance(0.015):
            kind = "any"
        if kind == "any" and self._chance(0.15):
            return None
        kind = self._pick(*KINDS, "text") if kind == "any" else kind
        names = [name for name in f"{GIVE[kind]} {GIVE['any']}".split() if name in self._callable]
        self._depth += 1
        is_call = names and self._chance(0.6 / self._depth)
        value = self._call(self._pick(*names), kind) if is_call else self._literal(kind)
        self._depth -= 1
        return value

    def _literal(self, kind: str) -> Any:
        inner = "any" if self._depth < 3 else self._pick("text", "number", "boolean")
        match kind:
            case "text":
                return self._pick(*TEXTS)
            case "number":
                return self._pick(*NUMBERS)
            case "boolean":
                return self._chance(0.5)
            case "texts":
                return self._some(lambda: self._value("text"))
            case "list":
                return self._some(lambda: self._value(inner))
            case "map":
                return self._mapping(inner)
        return self._value(kind)

    def _mapping(self, *kinds: str, least: int = 0) -> Json:
        keys = self._some(lambda: self._pick(*KEYS), least)
        return {key: self._value(self._pick(*kinds)) for key in keys}

    def _parameter(self, kind: str) -> str:
        """Declare a parameter, and give it a value in one or more of the ways that there are."""
        type_ = kind if kind in TYPES else "json"
        fields = {"type": TYPES[type_][self.is_cfn]}
        ways = self._pick("g", "g", "g", "d", "e", "gd", "ge", "de", "gde")
        if "d" in ways:
            fields["default"] = self._written(kind, is_default=True)
        name = self._add(self._case.parameters, self._spelled(fields))
        if "e" in ways:
            is_null = "d" in ways and not self.nested and self._chance(0.3)
            self._case.defaults[name] = None if is_null else self._written(kind, is_default=True)
        if "g" in ways:
            is_null = (self.nested or ways != "g") and self._chance(0.15)
            self._case.given[name] = None if is_null else self._written(kind)
        return name

    def _written(self, kind: str, is_default: bool = False) -> Any:
        """Return a parameter's value, in its own type or in another that Heat may convert."""
        value = self._data(self._pick("map", "list") if kind == "json" else kind)
        is_property = self.nested and not is_default
        if self._chance(0.6):
            return value
        match kind:
            case "text":
                return self._pick(5, True, 10**25, *([] if is_property else [1.0, 1e22, ["a"]]))
            case "texts":
                odd = [None, ""] if is_property else [1, 1.5, True, None]
                return self._pick(self._pick(*TEXTS), self._pick(*TEXTS), ["a,b", self._pick(*odd)])
            case "number":
                return self._pick(str(value), self._pick(*NUMERALS))
            case "boolean":
                return self._pick(*(TRUTHS[:3] if is_property else TRUTHS))
        text = json.dumps(value, ensure_ascii=self._chance(0.5))
        return text if self._chance(0.8) else self._pick("", "null", " 1E2", '"a"', '{"a":1,"a":2}')

    def _read(self, name: str) -> Json:
        return {"Ref" if self.is_cfn else "get_param": name}

    def _path(self, value: Any) -> list[Any]:
        """Return a path that mostly leads into a value."""
        if self._chance(0.2) or not isinstance(value, dict | list | str):
            return [self._pick(*INDEXES, *KEYS, None)] if self._chance(0.3) else []
        if isinstance(value, dict) and value:
            key = self._pick(*value)
            return [key, *self._path(value[key])]
        index = self._pick(*INDEXES)
        is_within = isinstance(value, list) and value and index in (0, -1)
        return [index, *(self._path(value[int(index)]) if is_within else [])]

    def _condition(self, function: str | None = None) -> Any:
        """Return a condition, written in place or named."""
        if not function and self._chance(0.15 + self._depth / 8):
            return self._chance(0.5)
        outer, self._callable = self._callable, self.condition_functions
        self._depth += 1
        function = function or self._pick(*(f for f in self._callable if f not in OPAQUE))
        condition = self._call(function, "boolean")
        self._depth -= 1
        self._callable = outer
        if self._chance(0.5):
            return condition
        name = self._add(self._case.conditions, condition)
        if self._chance(0.9):
            return name
        holder = self._spelled({"type": TYPES["text"][self.is_cfn], "default": name})
        return self._read(self._add(self._case.parameters, holder))

    def _if(self, kind: str, condition: Any) -> Json:
        arguments = [condition, self._value(kind), self._value(kind)]
        omits = self.date >= ALIASES["wallaby"] and self._chance(0.3)
        return {"Fn::If" if self.is_cfn else "if": arguments[: 2 if omits else 3]}

    def _conditional_output(self) -> Any:
        self._case.output["condition"] = self._condition()
        return self._value("any")

    def _foreign_call(self) -> Json:
        """Return a call of a function that this version lacks, which is data or an error."""
        lacking = [name for name in EVERY_FUNCTION if name not in self.functions]
        name = self._pick(*lacking, "equals", "Fn::Not", "Fn::Sub")
        return {name: "plain.txt" if name == "get_file" else self._value("list")}

    def _malformed_call(self) -> Json:
        """Return a call with an argument too few or too many."""
        [(name, argument)] = self._call(self._pick(*self.functions), "any").items()
        if isinstance(argument, dict):
            return {name: self._pick(dict(list(argument.items())[1:]), argument | {"other": "a"})}
        items = argument if isinstance(argument, list) else [argument]
        return {name: self._pick(items[:-1], [*items, self._value("any")])}

    def _call(self, name: str, kind: str) -> Json:
        if name in ("if", "Fn::If"):
            return self._if(kind, self._condition())
        return {name: self._argument(name, kind)}

    def _argument(self, name: str, kind: str) -> Any:
        value, pick, some, chance = self._value, self._pick, self._some, self._chance
        match name:
            case "get_param" | "Ref":
                return self._reference(name, kind)
            case "get_resource":
                return pick(*RESOURCES)
            case "get_attr" | "Fn::GetAtt":
                path = self._path(NOTE) if name == "get_attr" else []
                # Heat keeps one value for the indexes 1 and 1.0, so such a case would spoil others.
                path = [key for key in path if not isinstance(key, float)]
                is_whole = self.date >= "2015-10-15" and chance(0.1)
                return ["note"] if is_whole else [pick("note", *RESOURCES), "value", *path]
            case "get_file":
                return pick(*FILES)
            case "resource_facade":
                return pick("metadata", "deletion_policy", "update_policy")
            case "Fn::ResourceFacade":
                return pick("Metadata", "DeletionPolicy", "UpdatePolicy")
            case "Fn::GetAZs" | "Fn::Base64":
                return value("text")
            case "yaql":
                return {"expression": "$.data = 1", "data": value("number")}
            case "list_join" | "Fn::Join":
                if self.date < "2015-10-15":
                    return [value("text"), pick(value("texts"), [value("text"), None])]
                others = [value("map"), None, value("list")]
                return [value("text"), *some(lambda: pick(value("texts"), others, None, ""), 1)]
            case "str_replace" | "str_replace_strict" | "str_replace_vstrict" | "Fn::Replace":
                return self._replacement(name)
            case "str_split" | "Fn::Split":
                index = [pick(*INDEXES)] if name == "str_split" and kind == "any" else []
                return [pick(",", ",", "a", "aa", " ", "é"), value("text"), *index[: pick(0, 1)]]
            case "digest":
                return [pick(*ALGORITHMS), value("text")]
            case "make_url":
                return self._url()
            case "repeat":
                return self._loop(kind)
            case "map_merge":
                return some(lambda: value("map") if chance(0.9) else None)
            case "map_replace":
                keys = {key: pick(*KEYS, None, key) for key in self._random.sample(KEYS, 4)}
                values = {key: value("any") for key in self._random.sample(KEYS, 3)}
                mapping = {key: pick(*values, *ALIKE) for key in self._random.sample(KEYS, 3)}
                parts = pick({"keys": keys, "values": values}, {"keys": keys}, {"values": values})
                return [pick(mapping, value("map")), parts if chance(0.9) else None]
            case "list_concat" | "list_concat_unique":
                return some(lambda: self._items(kind) if chance(0.9) else None)
            case "filter":
                return [self._items(kind) if chance(0.9) else None, self._items(kind)]
            case "contains":
                in_text = chance(0.3)
                return (
                    [pick(*KEYS), value("text")] if in_text else [pick(*ALIKE), self._items(kind)]
                )
            case "Fn::Select":
                return self._selection(kind)
            case "Fn::FindInMap":
                inner = {"a": self._data(kind), "é": self._data(kind)}
                mapping = self._add(self._case.mappings, {"1": inner, "b": {}})
                return [mapping, "1", pick(*inner)]
            case "Fn::MemberListToMap":
                indexes = [0, 1, 2, 10] if chance(0.9) else [0, "00", 10**20, 10**21]
                entries = [
                    f".member.{pick(*indexes)}.{pick('K', 'V', 'K', 'V', 'x')}={pick(*TEXTS)}"
                    for _ in range(pick(0, 4, 8, 12))
                ]
                return ["K", pick("V", "V", "K"), entries]
            case "equals" | "Fn::Equals":
                one = value("any")
                reordered = dict(reversed(one.items())) if isinstance(one, dict) else one
                return pick([one, reordered], [one, value("any")], [pick(*ALIKE), pick(*ALIKE)])
            case "not":
                return self._condition()
            case "Fn::Not":
                return [self._condition()]
            case "and" | "or" | "Fn::And" | "Fn::Or":
                return some(self._condition, 2)
        raise NotImplementedError(name)

    def _reference(self, name: str, kind: str) -> Any:
        if kind == "any" and self._chance(0.25):
            return self._pick(*RESOURCES) if name == "Ref" and self._chance(0.5) else self._pseudo()
        if name == "Ref" or self._chance(0.3 if kind == "any" else 0.8):
            return self._parameter(self._pick(*TYPES) if kind == "any" else kind)
        inner = self._data(self._pick("map", "list", "text") if kind == "any" else kind)
        holder = self._add(self._case.parameters, {"type": "json", "default": {"k": [inner]}})
        path = self._path(inner) if kind == "any" else []
        return [holder, "k", self._pick(0, "0", -1), *path]

    def _pseudo(self) -> str:
        if self.is_cfn:
            return self._pick("AWS::StackName", "AWS::StackId", "AWS::Region")
        return self._pick("OS::stack_id", "OS::stack_name", "OS::project_id")

    def _items(self, kind: str) -> Any:
        """Return a list whose items often equal those of another."""
        if kind == "texts":
            return self._value(kind)
        return self._value("list") if self._chance(0.4) else self._random.sample(ALIKE, 4)

    def _sentence(self, keys: list[str]) -> str:
        words = [*keys, *self._some(lambda: self._pick(*TEXTS, *keys))]
        self._random.shuffle(words)
        return self._pick("", " ", " ").join(words)

    def _replacement(self, name: str) -> Any:
        kinds = ["text", "text", "number", "boolean", *["any"] * (self.date >= "2015-10-15")]
        params = self._mapping(*kinds)
        is_strict = name.endswith("strict")
        text = (
            self._sentence(list(params)) if is_strict or self._chance(0.7) else self._value("text")
        )
        return [params, text] if name == "Fn::Replace" else {"template": text, "params": params}

    def _url(self) -> Json:
        def text() -> Any:
            """Heat refuses a whole stack for a part that is written as anything but text."""
            part = self._value("text")
            is_call = isinstance(part, dict) and len(part) == 1 and min(part) in self.functions
            return part if is_call or isinstance(part, str) else ""

        optional = {
            "scheme": lambda: self._pick("http", "git+ssh", "", "X"),
            "port": lambda: self._pick(*[1, 80, 65535, "8080", "080"] * 3, " 1", 1.5, True),
            "query": lambda: self._mapping("text", "text", "number", "boolean"),
            **dict.fromkeys(["username", "password", "path", "fragment"], text),
        }
        parts = {name: make() for name, make in optional.items() if self._chance(0.5)}
        return parts | ({"host": text()} if self._chance(0.95) else {})

    def _loop(self, kind: str) -> Json:
        permutes = self._chance(0.7)
        loops = self._mapping("texts", "texts", *["map"] * (self.date >= "2016-10-14"), least=1)
        loops = dict(list(loops.items())[:2])
        if not permutes:
            loops = {key: [self._value("text"), self._value("text")] for key in loops}
        text = self._sentence(list(loops))
        shapes = [{text: self._value("any"), self._pick(*KEYS): [text]}, self._value("any")]
        fields = {"for_each": loops, "template": self._pick(text, *shapes * (kind != "texts"))}
        return fields if permutes and self._chance(0.7) else fields | {"permutations": permutes}

    def _selection(self, kind: str) -> list[Any]:
        make = self._data if (as_text := self._chance(0.3)) else self._value
        key, collection = self._pick(*INDEXES), [make(kind), make(kind)]
        if self._chance(0.4):
            key, collection = self._pick(*"abbc"), dict(zip("ba", collection, strict=True))
        if kind == "any" and self._chance(0.15):
            collection = self._pick(None, "", [], {})
        return [key, json.dumps(collection) if as_text else collection]
