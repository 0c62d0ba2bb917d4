"""Generated expressions: wherever Tenon claims to know a value, real Heat must give the same.

Heat evaluates them as a stack's outputs. Tenon then plans to add a chain whose members have those
values, written as JSON, for their types. The plan shows each type, or `*` for one that is unknown.
"""

import json
import math
import os
from collections import Counter, defaultdict

import pytest

from harness.expressions import AWS, FILES, ODD, OPAQUE, VERSIONS, Case, Generator, merged
from harness.proxy import Answer
from harness.stack import template

SEEDS = int(os.environ.get("TENON_TRIAL_SEEDS", "1"))
TALLY = os.environ.get("TENON_TRIAL_TALLY")
CASES_OF_EACH_FUNCTION = 10
# Of a batch's cases that Heat accepts, Tenon must know these shares.
FLOOR_OF_EACH_FUNCTION, FLOOR_OF_ALL = 0.4, 0.9
UNKNOWN = "*"


class Trial:
    """Puts cases to Heat and to Tenon."""

    def __init__(self, stack, generator):
        self.stack, self.generator = stack, generator

    def ask_heat(self, cases):
        """Return each value as JSON. A case that Heat refuses is left out."""
        usual = self.valid([case for case in cases if case.function not in ODD])
        odd = [case for case in cases if case.function in ODD and self.valid([case])]
        made = self.stack.heat.create(self.stack.name, **self.inputs(usual + odd))
        assert made["stack_status"] == "CREATE_COMPLETE", made["stack_status_reason"]
        outputs = self.inner_outputs() if self.generator.nested else made["outputs"]
        return {
            output["output_key"]: json.dumps(output["output_value"], sort_keys=True)
            for output in outputs
            if "output_error" not in output
        }

    def inner_outputs(self):
        """Read the nested stack itself. Through get_attr, Heat would load it anew for each null."""
        heat = self.stack.heat
        [inner] = (r for r in heat.resources(self.stack.name) if r["resource_name"] == "inner")
        outputs = heat.show(inner["physical_resource_id"])["outputs"]
        return [output | {"output_value": [output["output_value"]]} for output in outputs]

    def ask_tenon(self, cases):
        """Return each value as JSON, or UNKNOWN."""
        inputs = self.inputs(cases, as_types=True)
        for name, text in inputs.pop("files").items():
            self.stack.front.sandbox.write(name, text)
        result = self.stack.run(check=True, **inputs)
        assert result.outcome == "changed"
        types = {step["name"]: step["type"] for step in result.raw["plan"]["resources"]}
        return {case.name: types[f"show/chain/{index}"] for index, case in enumerate(cases)}

    def valid(self, cases):
        """Leave out the cases for which Heat would refuse a whole stack."""
        body = {"stack_name": self.stack.name, **self.inputs(cases)}
        try:
            self.stack.heat.request("POST", "/stacks/preview", body)
        except RuntimeError:
            half = len(cases) // 2
            return self.valid(cases[:half]) + self.valid(cases[half:]) if half else []
        return cases

    def inputs(self, cases, as_types=False):
        """Return a stack that has each value in a list, where an omitted one differs from null."""
        environment = {"parameter_defaults": self.generator.defaults | merged(cases, "defaults")}
        values = {case.name: [case.output["value"]] for case in cases}
        outputs = {name: {"value": value} for name, value in values.items()}
        nested, resources, top = {}, {}, self.generator
        if self.generator.nested:
            outputs = {case.name: case.output for case in cases}
            nested["inner.yaml"] = self.generator.template(cases, outputs, {})
            resources["inner"] = {"type": "inner.yaml", "properties": merged(cases, "given")}
            values = {name: [{"get_attr": ["inner", name]}] for name in values}
            cases, outputs, top = [], {}, Generator("rocky", False, 0)
        if as_types:
            nested["show.yaml"] = chain_of(values)
            environment["resource_registry"] = {"My::Show": "show.yaml", "[*": "OS::Heat::None"}
            resources["show"] = {"type": "My::Show", "properties": {"values": values}}
        return {
            "template": top.template(cases, outputs, resources),
            "files": FILES | {name: json.dumps(content) for name, content in nested.items()},
            "environment": environment | {"parameters": merged(cases, "given")},
        }


def chain_of(names):
    types = [{"list_join": ["", [{"get_param": ["values", name]}]]} for name in names]
    chain = {"type": "OS::Heat::ResourceChain", "properties": {"resources": types}}
    return template(parameters={"values": {"type": "json"}}, resources={"chain": chain})


def verdict(of_heat, of_tenon):
    if of_heat is None:
        return "refused" if of_tenon == UNKNOWN else "refused, with a value"
    if of_tenon == UNKNOWN:
        return "unknown"
    return "known" if of_tenon == of_heat else "wrong"


def known_share(counts):
    return counts["known"] / max(1, counts["known"] + counts["unknown"])


@pytest.fixture(autouse=True)
def empty_preview(heat_proxy):
    """Heat would refuse the chain's types, so Tenon gets a preview that says nothing."""
    heat_proxy.inject("PUT .*/preview", Answer(200, b'{"resource_changes": {}}'), math.inf)


def batches():
    """Two batches always run. Between them, they have every function."""
    for seed in range(SEEDS):
        for version in VERSIONS:
            for place in ("top", "nested"):
                always = (version, place, seed) in [("wallaby", "nested", 0), (AWS, "top", 0)]
                marks = [] if always else [pytest.mark.trial("expressions", share=0)]
                yield pytest.param(version, place, seed, marks=marks)


@pytest.mark.parametrize(("version", "place", "seed"), list(batches()))
def test_heat_gives_every_value_that_tenon_knows(stack, version, place, seed):
    trial = Trial(stack, Generator(version, place == "nested", seed))
    cases = trial.generator.cases(CASES_OF_EACH_FUNCTION)
    of_heat, of_tenon = trial.ask_heat(cases), trial.ask_tenon(cases)

    tally, wrong = defaultdict(Counter), []
    for case in cases:
        answers = of_heat.get(case.name), of_tenon[case.name]
        tally[case.function][verdict(*answers)] += 1
        if verdict(*answers) == "wrong":
            wrong.append(f"Heat gives {answers[0]}, and Tenon {answers[1]}, for {case}")
    if TALLY:
        with open(TALLY, "a") as file:
            print(json.dumps({"batch": [version, place, seed], "functions": tally}), file=file)
    assert not wrong, "\n".join(wrong)

    evaluated = {name: counts for name, counts in tally.items() if name not in OPAQUE | ODD}
    for name, counts in evaluated.items():
        assert known_share(counts) >= FLOOR_OF_EACH_FUNCTION, (name, counts)
    assert known_share(sum(evaluated.values(), Counter())) >= FLOOR_OF_ALL


def test_a_planted_wrong_value_is_noticed(stack):
    for_heat, for_tenon, verdicts = zip(
        ({"list_join": ["-", ["a", "b"]]}, "a-b", "known"),
        ({"list_join": ["-", ["a", "b"]]}, {"list_join": ["-", ["b", "a"]]}, "wrong"),
        (1, 1.0, "wrong"),
        ({"a": [1]}, {"a": [True]}, "wrong"),
        ("", None, "wrong"),
        (1, {"yaql": {"expression": "1"}}, "unknown"),
        ({"digest": ["other", "a"]}, {"digest": ["other", "a"]}, "refused"),
        ({"digest": ["other", "a"]}, None, "refused, with a value"),
        strict=True,
    )

    def cases(values):
        return [Case(f"case{index}", "", {"value": value}) for index, value in enumerate(values)]

    trial = Trial(stack, Generator("wallaby", False, 0))
    of_heat, of_tenon = trial.ask_heat(cases(for_heat)), trial.ask_tenon(cases(for_tenon))
    assert tuple(verdict(of_heat.get(name), value) for name, value in of_tenon.items()) == verdicts
