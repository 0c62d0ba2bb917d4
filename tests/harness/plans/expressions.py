"""Random uses of each function in Heat's template guide."""

from dataclasses import dataclass, field
from random import Random

from harness.heat import Json
from harness.plans.changes import join, param

# Every generated template takes these. The word in `b` is hidden.
PARAMETERS = {
    "a": {"type": "string", "default": "unset"},
    "b": {"type": "string", "default": "unset", "hidden": True},
    "n": {"type": "number", "default": 1},
    "on": {"type": "boolean", "default": True},
    "list": {"type": "comma_delimited_list", "default": "p,q"},
    "map": {"type": "json", "default": {"k": "v", "deep": ["x", "y"]}},
}
CONDITIONS = {
    "on": param("on"),
    "off": {"not": "on"},
    "first": {"equals": [param("n"), 1]},
    "both": {"and": ["on", {"not": "first"}]},
    "either": {"or": ["off", "first"]},
    "listed": {"contains": ["p", param("list")]},
    "even": {"yaql": {"expression": "$.data mod 2 = 0", "data": param("n")}},
}
SCRIPT = "script.sh"


def word(rng: Random) -> str:
    return f"w{rng.randrange(10**6)}"


@dataclass
class Expressions:
    """Makes values of each type, from the parameters and from `references` to resources."""

    rng: Random
    references: list[Json] = field(default_factory=list)
    nested: bool = False

    def text(self, depth: int = 2) -> object:
        if depth == 0 or self.rng.random() < 0.3:
            return self._leaf()

        def text() -> object:
            return self.text(depth - 1)

        # While Heat validates, a reference is null, which some functions refuse.
        def solid() -> Json:
            return join("s", text())

        def replaced(function: str) -> Json:
            params = {"$x": solid(), "$xy": self.rng.choice([param("n"), param("map"), "y"])}
            return {function: {"template": "$xy and $x", "params": params}}

        shapes = [
            lambda: join(text(), text()),
            lambda: {"list_join": [",", self.items(depth - 1), [param("map")]]},
            lambda: replaced("str_replace"),
            lambda: replaced("str_replace_strict"),
            lambda: replaced("str_replace_vstrict"),
            lambda: {"str_replace": {"template": {"get_file": SCRIPT}, "params": {"$x": text()}}},
            lambda: {"digest": [self.rng.choice(["md5", "sha256"]), solid()]},
            lambda: {"str_split": ["-", solid(), self.rng.randrange(2)]},
            lambda: {"if": [self.condition(), text(), text()]},
            lambda: {"make_url": {"host": "example.test", "path": solid(), "query": {"q": text()}}},
            lambda: {"yaql": {"expression": "str($.data[0])", "data": [text(), text()]}},
        ]
        return self.rng.choice(shapes)()

    def items(self, depth: int = 2) -> object:
        if depth == 0:
            return self.rng.choice([param("list"), param("map", "deep"), ["p", self._leaf()]])

        def items() -> object:
            return self.items(depth - 1)

        def repeat(each: Json, **more: object) -> Json:
            return {"repeat": {"for_each": each, "template": "<x>.<y>", **more}}

        solid = join("s", self.text(depth - 1))
        shapes = [
            items,
            lambda: {"list_concat": [items(), items()]},
            lambda: {"list_concat_unique": [items(), ["p"], items()]},
            lambda: {"filter": [["p", "x"], items()]},
            lambda: {"str_split": ["-", solid]},
            lambda: repeat({"<x>": param("list"), "<y>": [solid, "y"]}),
            lambda: repeat({"<x>": ["1", "2"], "<y>": [solid, "y"]}, permutations=False),
            lambda: repeat({"<x>": {"one": 1, "two": 2}}),
            lambda: ["p", {"if": [self.condition(), solid]}],
        ]
        return self.rng.choice(shapes)()

    def mapping(self, depth: int = 2) -> Json:
        plain = {"k": self.text(depth - 1), "items": self.items(depth - 1)}
        shapes = [
            plain,
            {"map_merge": [param("map"), plain]},
            {"map_merge": [plain, {"k": "fixed"}]},
            {"map_replace": [plain, {"keys": {"k": "key"}, "values": {"unset": "set"}}]},
            {"has": {"contains": ["p", self.items(depth - 1)]}},
            {"k": {"if": [self.condition(), self.text(depth - 1)]}, "n": param("n")},
        ]
        if self.nested:
            shapes.append({"holder": {"resource_facade": "metadata"}})
        return self.rng.choice(shapes)

    def condition(self) -> object:
        return self.rng.choice([*CONDITIONS, {"not": "first"}, {"equals": [param("a"), "unset"]}])

    def _leaf(self) -> object:
        if self.references and self.rng.random() < 0.45:
            return self.rng.choice(self.references)
        pseudo = param(self.rng.choice(["OS::stack_name", "OS::stack_id", "OS::project_id"]))
        inside = self.rng.choice([param("map", "k"), param("map", "deep", 1), param("list", 0)])
        file = {"get_file": SCRIPT}
        return self.rng.choice([word(self.rng), *map(param, "aab"), pseudo, inside, file])


def cloudformation(rng: Random) -> Json:
    """Return a nested template in the other format, whose resources use its functions."""
    a, b = {"Ref": "a"}, {"Ref": "b"}
    pair = {"Fn::Join": ["-", [a, word(rng)]]}
    members = {"Fn::Split": [",", {"Fn::Join": ["", [".member.0.K=k,.member.0.V=", a]]}]}
    values = [
        pair,
        {"Fn::Select": ["1", {"Fn::Split": ["-", pair]}]},
        {"Fn::Replace": [{"$x": b}, "x is $x"]},
        {"Fn::Base64": a},
        {"Fn::FindInMap": ["words", "top", "next"]},
        {"Fn::If": ["both", a, b]},
        {"Fn::If": ["either", a, word(rng)]},
        {"Fn::Select": ["k", {"Fn::MemberListToMap": ["K", "V", members]}]},
        {"Fn::Join": [",", {"Fn::GetAZs": ""}]},
        {"Fn::Select": ["note", {"Fn::ResourceFacade": "Metadata"}]},
    ]
    first, second = rng.sample(values, 2)
    read = rng.choice([{"Ref": "r0"}, {"Fn::GetAtt": ["r0", "output"]}])
    types = {"list": "CommaDelimitedList", "map": "Json", "n": "Number", "on": "Boolean"}
    return {
        "AWSTemplateFormatVersion": "2010-09-09",
        "Parameters": {
            name: {"Type": types.get(name, "String"), "Default": declared["default"]}
            for name, declared in PARAMETERS.items()
        },
        "Mappings": {"words": {"top": {"next": word(rng)}}},
        "Conditions": {
            "unset": {"Fn::Equals": [a, "unset"]},
            "first": {"Fn::Equals": [{"Ref": "n"}, 1]},
            "both": {"Fn::And": [{"Fn::Not": ["unset"]}, "first"]},
            "either": {"Fn::Or": ["unset", "first"]},
        },
        "Resources": {
            "r0": {"Type": "OS::Heat::TestResource", "Properties": {"value": first}},
            "r1": {"Type": "OS::Heat::RandomString", "Properties": {"salt": second}},
            "r2": {"Type": "OS::Heat::SoftwareConfig", "Properties": {"config": read}},
        },
        "Outputs": {"out": {"Value": {"Fn::GetAtt": ["r0", "output"]}}},
    }
