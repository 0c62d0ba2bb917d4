"""Generates stacks of Heat's own types, with one type that nests, and changes to them."""

import json
from collections.abc import Callable, Iterator
from random import Random

from harness.heat import Json
from harness.plans.changes import (
    ENVIRONMENT,
    OWN,
    TEMPLATE,
    Change,
    attr,
    hot,
    join,
    param,
    ref,
    resource,
)
from harness.plans.expressions import (
    CONDITIONS,
    PARAMETERS,
    SCRIPT,
    Expressions,
    cloudformation,
    word,
)

NESTINGS = (
    "template",
    "alias",
    "cfn_template",
    "group",
    "rolling_group",
    "plain_group",
    "chain",
    "scaling_group",
    "rolling_scaling_group",
    "remote_stack",
    "deployment_group",
    "instance_group",
    "aws_scaling_group",
    "aws_stack",
)

# The attribute that gives text, for each type that other resources may read.
_READABLE = {
    "OS::Heat::Value": "value",
    "Lab::Value": "value",
    "OS::Heat::RandomString": "value",
    "OS::Heat::TestResource": "output",
    "OS::Heat::SoftwareConfig": "config",
}
_OTHERS = ("StructuredConfig", "CloudConfig", "MultipartMime", "None", "SoftwareDeployment")
_CHILDREN = ("child.yaml", "twin.yaml")
# What a launch configuration hands to each member of its group.
_INSTANCE = {
    **{name: {"type": "string"} for name in ("ImageId", "InstanceType", "UserData")},
    "Tags": {"type": "json"},
}

Edit = Callable[[], object]


class OwnTypes:
    """`r0` and `r1` are read by others. Nothing reads `last` or `extra`, which may be anything."""

    def __init__(self, rng: Random, nesting: str, files_url: str) -> None:
        self.rng, self.nesting, self.files_url = rng, nesting, files_url
        self.values = {"a": word(rng), "b": word(rng), "size": 2}
        self.environment = {
            "resource_registry": {"My::Child": "child.yaml", "My::Twin": "twin.yaml"},
            "parameter_defaults": {},
        }
        self.files = {SCRIPT: "echo $x\n", ENVIRONMENT: self.environment}
        self.files |= {name: self.template(nested=True) for name in _CHILDREN}
        self.files[TEMPLATE] = self.top = self.template(nested=False)
        self.top["parameters"]["size"] = {"type": "number"}
        self.resources = self.top["resources"]
        self.given = self.arguments()
        self.edits: dict[str, Edit] = {}
        self.output: Json | None = None
        self.resources["nest"] = self.nest = getattr(self, f"_{nesting}")()
        self.nest["metadata"] = {"note": word(rng)}
        self.resources["last"] = self.anything(self.top, self.output)

    def changes(self, count: int) -> Iterator[Change]:
        yield self.change("create")
        general = {
            "parameter": self.new_parameter,
            "another parameter": self.new_parameter,
            "condition": self.turn_conditions,
            "default": self.new_default,
            "file": lambda: self.files.update({SCRIPT: f"echo $x {word(self.rng)}\n"}),
            "property": lambda: self.new_property(self.top),
            "extra resource": lambda: self.toggle_extra(self.top),
            "last resource": lambda: self.resources.update(
                last=self.anything(self.top, self.output)
            ),
            "section": self.new_section,
            "key order": self.reorder_keys,
        }
        for _ in range(count):
            was, names = self.inputs(), []
            while self.inputs() == was or self.rng.random() < 0.2:
                edits = self.rng.choice([general, self.edits])
                names.append(self.rng.choice(list(edits)))
                edits[names[-1]]()
            yield self.change(" and ".join(names))

    def change(self, name: str) -> Change:
        return Change(name, OWN, self.files, self.values)

    def inputs(self) -> str:
        """Return what Heat would be sent, less what a mere change of spelling alters."""
        defaults = {name: found.get("default") for name, found in PARAMETERS.items()}
        defaults |= {"list": ["p", "q"]} | self.environment["parameter_defaults"]
        return json.dumps([self.files, defaults | self.values], sort_keys=True)

    # Templates and resources.

    def template(self, nested: bool) -> Json:
        made = hot(parameters=dict(PARAMETERS), conditions=CONDITIONS, resources={})
        made["description"] = "nested" if nested else "top"
        for name in ("r0", "r1"):
            kind = self.rng.choice(list(_READABLE))
            made["resources"][name] = self.of_type(kind, self.expressions(made, before=name))
        made["outputs"] = {
            "out": {"value": join("o", self.expressions(made).text(1))},
            "script": {"value": {"get_file": SCRIPT}},
        }
        return made

    def expressions(self, template: Json, before: str = "r2") -> Expressions:
        references = [
            found
            for name, read in template["resources"].items()
            if name in ("r0", "r1") and name < before
            for found in (ref(name), attr(name, _READABLE[read["type"]]))
        ]
        has_facade = template["description"] == "nested" and self.nesting in ("template", "alias")
        return Expressions(self.rng, references, has_facade)

    def of_type(self, kind: str, made: Expressions) -> Json:
        match kind.rpartition("::")[2]:
            case "Value" | "None":
                return resource(kind, value=made.text())
            case "RandomString":
                return resource(kind, salt=made.text(), length=self.rng.choice([8, "8"]))
            case "TestResource":
                more = [{}, {"update_replace": param("on")}, {"update_replace_value": made.text()}]
                return resource(kind, value=join("t", made.text()), **self.rng.choice(more))
            case "SoftwareConfig":
                return resource(kind, config=join("c", made.text()))
            case "StructuredConfig":
                return resource(kind, config=made.mapping())
            case "CloudConfig":
                return resource(kind, cloud_config={"runcmd": made.items()})
            case "MultipartMime":
                return resource(kind, parts=[{"config": join("p", made.text())}])
        values = {"input_values": made.mapping(), "signal_transport": "NO_SIGNAL"}
        return resource(kind, server="server-1", **values)

    def anything(self, template: Json, output: Json | None = None) -> Json:
        made = self.expressions(template)
        made.references += [output] * 4 if output else []
        kind = self.rng.choice([*_READABLE, *(f"OS::Heat::{kind}" for kind in _OTHERS)])
        found = self.of_type(kind, made)
        if self.rng.random() < 0.3:
            found["condition"] = made.condition()
        if kind.endswith("Config") and self.rng.random() < 0.3:
            found["deletion_policy"] = "Retain"
        return found

    def arguments(self) -> Json:
        """Return the properties of a nested template."""
        made = self.expressions(self.top)
        some = {name: param(name) for name in self.rng.sample(["b", "n", "on", "list", "map"], 3)}
        return some | {"a": self.rng.choice([made.text(1), made.text(1), param("a"), None])}

    # Changes to any stack.

    def new_parameter(self) -> None:
        fresh = word(self.rng)
        name = self.rng.choice(["a", "a", "b", "list", "map"])
        shaped = {"list": [self.rng.choice("pq"), fresh], "map": {"k": fresh, "deep": ["x", "y"]}}
        self.values[name] = shaped.get(name, fresh)

    def turn_conditions(self) -> None:
        self.values |= {"on": self.rng.random() < 0.5, "n": self.rng.randint(1, 3)}

    def new_default(self) -> None:
        self.environment["parameter_defaults"][self.rng.choice("ab")] = word(self.rng)

    def new_property(self, template: Json) -> None:
        name = self.rng.choice(["r0", "r1"])
        found = template["resources"][name]
        found |= self.of_type(found["type"], self.expressions(template, before=name))

    def toggle_extra(self, template: Json) -> None:
        if not template["resources"].pop("extra", None):
            template["resources"]["extra"] = self.anything(template)

    def new_section(self) -> None:
        found = self.resources[self.rng.choice(["r1", "nest", "last"])]
        if self.rng.random() < 0.6:
            found["metadata"] = {"note": self.rng.choice([word(self.rng), param("a"), ref("r0")])}
        elif not found.pop("depends_on", None):
            found["depends_on"] = "r0"

    def reorder_keys(self) -> None:
        def reverse(value: object) -> None:
            if isinstance(value, dict):
                for key in reversed(list(value)):
                    value[key] = value.pop(key)
                    reverse(value[key])
            elif isinstance(value, list):
                for item in value:
                    reverse(item)

        for name in (TEMPLATE, *_CHILDREN):
            reverse(self.files[name]["resources"])
        self.touch()

    def touch(self) -> None:
        """Make a change that affects no resource."""
        self.top["outputs"]["revision"] = {"value": word(self.rng)}

    # Changes to what is nested.

    def edits_children(self) -> None:
        def in_each(edit: Callable[[Json], None]) -> Edit:
            return lambda: [edit(self.files[name]) for name in _CHILDREN]

        def deeper() -> None:
            resources = self.files["child.yaml"]["resources"]
            if not resources.pop("inner", None):
                resources["inner"] = resource("twin.yaml", a=ref("r0"), on=param("on"))

        def new_arguments() -> None:
            self.given.clear()
            self.given.update(self.arguments())

        self.edits |= {
            "nested property": in_each(self.new_property),
            "nested resource": in_each(self.toggle_extra),
            "deeper nesting": deeper,
            "arguments": new_arguments,
        }

    def edits_size(self, least: int = 0) -> None:
        self.edits["size"] = lambda: self.values.update(size=self.rng.randint(least, 3))

    def offer(self, name: str, holder: Json, key: str, *choices: object) -> None:
        """Give a key its first value, and add an edit that gives it another."""

        def edit() -> None:
            holder[key] = self.rng.choice([c for c in choices if c != holder[key]])

        holder[key] = choices[0]
        self.edits[name] = edit

    def member(self, kind: str = "child.yaml") -> Json:
        self.edits_children()
        member = {"properties": self.given}
        self.offer("nested type", member, "type", kind, "twin.yaml", "My::Child")
        return member

    # Each way of nesting.

    def _template(self) -> Json:
        self.output = attr("nest", "out")
        return self.member()

    def _alias(self) -> Json:
        self.offer("registry", self.environment["resource_registry"], "My::Child", *_CHILDREN)
        # Both files are sent, wherever the alias leads.
        self.environment["resource_registry"]["My::First"] = "child.yaml"
        self.output = attr("nest", "resource.r0")
        return self.member("My::Child")

    def _cfn_template(self) -> Json:
        def rewrite() -> None:
            self.files["cfn.template"] = cloudformation(self.rng)

        rewrite()
        self.edits |= {"nested template": rewrite, "parameter": self.new_parameter}
        self.output = attr("nest", "out")
        return resource("cfn.template", a=param("a"), b=join("b", ref("r0")), n=param("n"))

    def _group(self, member: Json | None = None) -> Json:
        group = resource(
            "OS::Heat::ResourceGroup", count=param("size"), resource_def=member or self.member()
        )
        properties = group["properties"]
        removals = [[{"resource_list": names}] for names in (["0"], ["1"], ["0", "2"])]
        self.offer("removal", properties, "removal_policies", [], *removals)
        self.offer("removal mode", properties, "removal_policies_mode", "append", "update")
        self.edits_size()
        self.output = {"list_join": [",", ["g"], attr("nest", "refs" if member else "out")]}
        return group

    def _rolling_group(self) -> Json:
        group = self._group()
        policies = [
            {"rolling_update": {"max_batch_size": batch, "min_in_service": least}}
            for batch, least in self.rng.sample([(1, 0), (2, 1), (2, 2)], 3)
        ]
        self.offer("update policy", group, "update_policy", *policies)
        return group

    def _plain_group(self) -> Json:
        def new_member() -> None:
            kind = self.rng.choice(list(_READABLE))
            member.update(self.of_type(kind, made))

        made, member = self.expressions(self.top), {}
        made.references += ["n%index%"] * 2
        new_member()
        self.edits["member"] = new_member
        return self._group(member)

    def _chain(self) -> Json:
        self.edits_children()
        chain = resource("OS::Heat::ResourceChain", resource_properties=self.given)
        # The client sends no file that only a chain names, so these go through the registry.
        links = [["My::Child"], ["My::Child", "My::Twin"], ["My::Twin", "My::Child"], []]
        self.offer("links", chain["properties"], "resources", *links)
        self.offer("concurrency", chain["properties"], "concurrent", False, True)
        self.output = {"list_join": [",", ["c"], attr("nest", "refs")]}
        return chain

    def _scaling_group(self) -> Json:
        group = resource("OS::Heat::AutoScalingGroup", resource=self.member(), max_size=4)
        self.offer("capacity", group["properties"], "desired_capacity", param("size"), 3)
        self.offer("least size", group["properties"], "min_size", 1, param("size"))
        self.edits_size(least=1)
        self.output = {"list_join": [",", ["s"], attr("nest", "outputs_list", "out")]}
        return group

    def _rolling_scaling_group(self) -> Json:
        group = self._scaling_group()
        policies = [
            {"max_batch_size": batch, "min_in_service": least}
            for batch, least in self.rng.sample([(1, 0), (2, 1), (2, 2)], 3)
        ]
        self.offer("rolling updates", group["properties"], "rolling_updates", *policies)
        return group

    def _remote_stack(self) -> Json:
        self.edits_children()
        # Heat does not look in the text of this template for files, so it names none of them.
        del self.edits["deeper nesting"], self.edits["arguments"]
        stack = resource("OS::Heat::Stack")
        choices = [{"a": param("a")}, {"a": ref("r0"), "n": param("n")}, {"b": param("b")}]
        self.offer("arguments", stack["properties"], "parameters", *self.rng.sample(choices, 3))
        templates = [{"get_file": name} for name in _CHILDREN]
        self.offer("nested template", stack["properties"], "template", *templates)
        self.output = attr("nest", "outputs", "out")
        return stack

    def _deployment_group(self) -> Json:
        kind = self.rng.choice(["Software", "Structured"])
        inputs = [{"name": "a", "replace_on_change": True}, {"name": "b"}]
        config = resource(f"OS::Heat::{kind}Config", inputs=inputs)
        texts = ["one", "two"] if kind == "Software" else [{"k": {"get_input": k}} for k in "ab"]
        self.offer("config", config["properties"], "config", *texts)
        self.resources["config"] = config
        group = resource(
            f"OS::Heat::{kind}DeploymentGroup", config=ref("config"), signal_transport="NO_SIGNAL"
        )
        servers = [{"x": "s1", "y": "s2"}, {"x": "s1"}, {"x": "s3", "y": "s2"}, {"z": "s1"}]
        self.offer("servers", group["properties"], "servers", *servers)
        values = [{"a": a, "b": b} for a in (param("a"), "fixed") for b in (param("b"), ref("r0"))]
        self.offer("inputs", group["properties"], "input_values", *values)
        self.edits["parameter"] = self.new_parameter
        return group

    def _instance_group(self, kind: str = "OS::Heat::InstanceGroup", **sizes: object) -> Json:
        """Its members are a template in place of a server, as in Heat's own functional tests."""
        instance = self.files["instance.yaml"] = self.template(nested=True)
        instance["parameters"] |= _INSTANCE
        instance["resources"]["disk"] = resource("OS::Heat::RandomString", salt=param("ImageId"))
        self.environment["resource_registry"]["AWS::EC2::Instance"] = "instance.yaml"
        launch = resource("AWS::AutoScaling::LaunchConfiguration", InstanceType="m1.tiny")
        self.offer("image", launch["properties"], "ImageId", "debian-12", "debian-13")
        self.offer("user data", launch["properties"], "UserData", param("a"), "fixed")
        self.resources["launch"] = launch
        group = resource(
            kind,
            AvailabilityZones=["nova"],
            LaunchConfigurationName=ref("launch"),
            **(sizes or {"Size": param("size")}),
        )
        rolling = "AutoScalingRollingUpdate" if sizes else "RollingUpdate"
        policies = [{}, {rolling: {"MaxBatchSize": 2, "MinInstancesInService": 1}}]
        self.offer("update policy", group, "update_policy", *self.rng.sample(policies, 2))
        self.edits["nested property"] = lambda: self.new_property(instance)
        self.edits_size(least=1)
        return group

    def _aws_scaling_group(self) -> Json:
        sizes = {"MinSize": 1, "MaxSize": 4, "DesiredCapacity": param("size")}
        return self._instance_group("AWS::AutoScaling::AutoScalingGroup", **sizes)

    def _aws_stack(self) -> Json:
        """Heat fetches this template itself, so a change to it is not a change to the inputs."""

        def rewrite() -> None:
            self.files["served.json"] = hot(
                parameters={"a": PARAMETERS["a"]},
                resources={
                    self.rng.choice("xy"): resource("OS::Heat::Value", value=param("a")),
                    "z": resource(
                        "OS::Heat::RandomString", salt=self.rng.choice([param("a"), "z"])
                    ),
                },
            )
            self.touch()

        rewrite()
        self.edits |= {"served template": rewrite, "parameter": self.new_parameter}
        url = f"{self.files_url}/served.json"
        return resource("AWS::CloudFormation::Stack", TemplateURL=url, Parameters={"a": param("a")})
