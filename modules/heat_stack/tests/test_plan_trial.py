"""Seeded changes, with each plan held against what real Heat then did: see docs/plans.md."""

import json
import os
import random
import re
import shutil

import pytest
from heatclient.common import template_format

from harness.corpus import FOLDER, TEMPLATES, required_parameters
from harness.stack import template

SEEDS = int(os.environ.get("TENON_TRIAL_SEEDS", "18"))
TALLY = os.environ.get("TENON_TRIAL_TALLY")
HARM = {"update": 1, "add": 2, "replace": 2, "delete": 2}
PREVIEW = {"added": "add", "updated": "update", "replaced": "replace", "deleted": "delete"}

SERVICES = (
    "Aodh Barbican Blazar Ceilometer Cinder Designate Glance Magnum Manila Mistral Monasca "
    "Neutron Nova Octavia Sahara Senlin Swift Trove Zaqar Zun"
)
# These wait for a signal from a server.
SIGNALLED = "SoftwareDeployment StructuredDeployment WaitCondition"
STAND_INS = {
    "AWS::*": "OS::Heat::None",
    **{f"OS::{service}::*": "OS::Heat::None" for service in SERVICES.split()},
    **{f"OS::Heat::{kind}*": "OS::Heat::None" for kind in SIGNALLED.split()},
}


def linked(record, relation):
    links = [link["href"] for link in record["links"] if link["rel"] == relation]
    return links[0].rpartition("/")[2] if links else None


class Snapshot:
    """Every resource at any depth, by path."""

    def __init__(self, stack):
        listed = stack.heat.request("GET", f"/stacks/{stack.name}/resources?nested_depth=9")
        self.prefixes, self.ids, self.nesting = {stack.shown("id"): ""}, {}, set()
        for resource in listed["resources"] * 5:  # Once for each level.
            if path := self.path(linked(resource, "stack"), resource):
                self.ids[path] = resource["physical_resource_id"]
                if nested := linked(resource, "nested"):
                    self.prefixes[nested] = f"{path}/"
                    self.nesting.add(path)
        events = stack.heat.request("GET", f"/stacks/{stack.name}/events?nested_depth=9")["events"]
        self.events = {
            (event["id"], self.path(linked(event, "stack"), event), event["resource_status"])
            for event in events
        }

    def path(self, stack_id, record):
        return stack_id in self.prefixes and self.prefixes[stack_id] + record["resource_name"]


def what_heat_did(before, after):
    done = {}
    for _, path, status in after.events - before.events:
        if path in after.ids and status == "UPDATE_IN_PROGRESS":
            done[path] = "update"
        elif path in before.ids and status == "CREATE_IN_PROGRESS":
            done[path] = "replace"
    done |= {p: "replace" for p, old in before.ids.items() if after.ids.get(p, old) != old and old}
    done |= dict.fromkeys(after.ids.keys() - before.ids.keys(), "add")
    return done | dict.fromkeys(before.ids.keys() - after.ids.keys(), "delete")


@pytest.fixture
def hold_to_account(stack, heat_proxy):
    """Runs an update, and checks and tallies its plan. Returns False if Heat would not make it."""
    previews = []

    def record(request):
        answer = heat_proxy.forward(request)
        previews.append(json.loads(answer.body).get("resource_changes", {}))
        return answer

    heat_proxy.inject("PUT .*/preview", record, times=float("inf"))

    def run(change, args):
        before = Snapshot(stack)
        result = stack.run(**args)
        if result.failed or not result.changed:
            return not result.changed
        after = Snapshot(stack)

        def counted(actions):
            # Heat passes every update on to each nested stack, changed or not.
            nesting = before.nesting & after.nesting
            return {p: a for p, a in actions.items() if p and not (p in nesting and a == "update")}

        steps = result.raw["plan"]["resources"]
        done = counted(what_heat_did(before, after))
        for step in steps:  # An autoscaling group names its new members at random.
            group, is_new, within = re.match(r"(.*?)(\(new \d+\)|$)(.*)", step["name"]).groups()
            unclaimed = done.keys() - before.ids.keys() - {other["name"] for other in steps}
            like = [
                p
                for p in unclaimed
                if re.fullmatch(re.escape(group) + r"\w+" + re.escape(within), p)
            ]
            if is_new and like:
                step["name"] = like[0]
        # What is nested in a replaced resource is listed as deleted, and again as added.
        twice = {s["name"] for s in steps if sum(t["name"] == s["name"] for t in steps) > 1}
        planned = counted({s["name"]: s["action"] for s in steps} | dict.fromkeys(twice, "replace"))
        previewed = counted(
            {
                before.path(resource["stack_identity"]["stack_id"], resource): action
                for word, action in PREVIEW.items()
                for resource in previews[-1].get(word, [])
            }
        )

        def score(said):
            return {
                "missed": [p for p, a in done.items() if HARM.get(said.get(p), 0) < HARM[a]],
                "false": [p for p, a in said.items() if HARM[a] > HARM.get(done.get(p), 0)],
            }

        ours = score(planned)
        ours["certain but false"] = [
            s["name"] for s in steps if s["certain"] and s["name"] in ours["false"]
        ]
        line = {"change": change, "touched": len(done), "plan": ours, "preview": score(previewed)}
        if TALLY:
            with open(TALLY, "a") as tally:
                print(json.dumps(line | {"steps": steps, "done": done}), file=tally)
        assert not ours["missed"] and not ours["certain but false"], (line, steps, done)
        assert all(step["because"] for step in steps)
        return True

    return run


class Generated:
    """A stack of random resources that read parameters, files, conditions and each other."""

    def __init__(self, rng):
        self.rng = rng
        self.values = {"a": "0", "b": "0", "secret": "0", "on": "yes", "size": 1}
        self.texts = {"script.sh": "0"}
        self.mapped = "child.yaml"
        self.children = {name: self.resources(["a"], 2) for name in ("child.yaml", "twin.yaml")}
        self.top = self.resources(["a", "b", "secret"], 4)
        nested = {"type": "My::Child", "properties": {"a": self.expression(["b"], self.top)}}
        member = self.resource(["a"], {})
        member = rng.choice([member, {"type": "twin.yaml", "properties": {"a": "n%index%"}}])
        group = {"count": {"get_param": "size"}, "resource_def": member}
        self.top |= {"nested": nested, "last": self.resource([], {"nested": nested})}
        self.top["group"] = {"type": "OS::Heat::ResourceGroup", "properties": group}
        self.top["optional"] = self.resource(["a"], {}) | {"condition": "on"}

    def word(self):
        return f"w{self.rng.randrange(10**6)}"

    def expression(self, parameters, others):
        attributes = {"Value": "value", "RandomString": "value", "TestResource": "output"}
        choices = [self.word(), {"get_file": "script.sh"}, *({"get_param": p} for p in parameters)]
        for name, other in others.items():
            attribute = (attributes | {"Child": "out"}).get(other["type"].rpartition(":")[2])
            choices += [{"get_resource": name}, {"get_attr": [name, attribute or "config"]}]
        first, second = self.rng.choice(choices), self.rng.choice(choices)
        shapes = [first, first, {"list_join": ["-", [first, second]]}]
        return self.rng.choice(shapes + [{"if": ["on", first, second]}] * ("secret" in parameters))

    def resource(self, parameters, others):
        first, second = (self.expression(parameters, others) for _ in range(2))
        kind, properties = self.rng.choice(
            [
                ("Value", {"value": first}),
                ("RandomString", {"salt": first}),
                ("SoftwareConfig", {"config": first}),
                ("TestResource", {"value": first, "update_replace_value": second}),
                ("TestResource", {"value": first, "update_replace": self.rng.random() < 0.5}),
            ]
        )
        return {"type": f"OS::Heat::{kind}", "properties": properties}

    def resources(self, parameters, count):
        made = {}
        for number in range(count):
            made[f"r{number}"] = self.resource(parameters, made)
        return made

    def edit(self, resources, parameters, name):
        earlier = {
            key: other for key, other in resources.items() if re.match(r"r\d", key) and key < name
        }
        properties = resources[name]["properties"]
        properties[next(iter(properties))] = self.expression(parameters, earlier)

    def change(self):
        rng = self.rng
        kinds = ["parameter", "parameter", "property", "file", "nested", "condition", "size"]
        match kind := rng.choice([*kinds, "registry", "resource"]):
            case "parameter":
                self.values[rng.choice(["a", "b", "secret"])] = self.word()
            case "property":
                self.edit(self.top, ["a", "b", "secret"], f"r{rng.randrange(4)}")
            case "file":
                self.texts["script.sh"] = self.word()
            case "nested":
                self.edit(rng.choice([*self.children.values()]), ["a"], f"r{rng.randrange(2)}")
            case "condition":
                self.values["on"] = "no" if self.values["on"] == "yes" else "yes"
            case "size":
                self.values["size"] = (self.values["size"] + rng.randint(1, 2)) % 3
            case "registry":
                self.mapped = "twin.yaml" if self.mapped == "child.yaml" else "child.yaml"
            case "resource":
                self.top["last"] = self.resource(["b"], {"r0": self.top["r0"]})
        return kind

    def write(self, sandbox):
        text = {"type": "string"}
        for name, content in self.texts.items():
            sandbox.write(name, content)
        for name, resources in self.children.items():
            out = {"value": {"list_join": ["", [{"get_resource": "r1"}, {"get_param": "a"}]]}}
            sandbox.write(
                name, template(parameters={"a": text}, resources=resources, outputs={"out": out})
            )
        parameters = dict.fromkeys(self.values, text) | {"secret": text | {"hidden": True}}
        conditions = {"on": {"equals": [{"get_param": "on"}, "yes"]}}
        return {
            "template": template(parameters=parameters, conditions=conditions, resources=self.top),
            "environment": {"resource_registry": {"My::Child": self.mapped}},
            "parameters": self.values,
        }


@pytest.mark.trial("plans")
@pytest.mark.parametrize("seed", range(SEEDS))
def test_generated_stacks(seed, stack, sandbox, hold_to_account):
    generated = Generated(random.Random(seed))
    assert stack.run(**generated.write(sandbox)).outcome == "changed"
    for _ in range(8):
        assert hold_to_account(generated.change(), generated.write(sandbox))


def scalars(holder, key):
    """Yield the place of each number and text, at any depth."""
    value = holder[key]
    if isinstance(value, dict | list):
        for inner in value if isinstance(value, dict) else range(len(value)):
            if not str(inner).startswith(("get_", "type")):
                yield from scalars(value, inner)
    elif isinstance(value, str | int) and not isinstance(value, bool):
        yield holder, key


@pytest.mark.trial("plans", share=3)
@pytest.mark.parametrize("name", TEMPLATES)
def test_templates_in_a_folder(name, stack, sandbox, hold_to_account):
    text = (FOLDER / name).read_text()
    if re.search("https?://", text):
        pytest.skip("names an http(s) URL")
    file = shutil.copytree(FOLDER, sandbox.root / "copy", symlinks=True) / name
    given = {key: value for key, (value, _) in required_parameters(text).items()}
    args = {"template": str(file), "environment": {"resource_registry": STAND_INS}, "timeout": 60}
    if (made := stack.run(**args, parameters=given)).failed:
        pytest.skip(made.message)

    document = template_format.parse(text)
    places = [
        *scalars({"": given}, ""),
        *(
            p
            for d in (document.get("parameters") or {}).values()
            if "default" in d
            for p in scalars(d, "default")
        ),
        *(
            p
            for r in (document.get("resources") or {}).values()
            if "properties" in r
            for p in scalars(r, "properties")
        ),
    ]
    for holder, key in random.Random(name).sample(places, min(len(places), 2)):
        old = holder[key]
        holder[key] = old + ("x" if isinstance(old, str) else 1)
        file.write_text(json.dumps(document))
        if not hold_to_account("folder", args | {"parameters": given}):
            break
        if stack.run(check=True, **args, parameters=given).failed:  # Heat refused that value.
            holder[key] = old
