"""Prints what plans and lint need to know of the Heat that this Python has.

`make schema` keeps the output as types.jsonl, with one line for each resource type. With the
argument `constraints` it prints the names of the custom constraints, for constraints.txt.
"""

import inspect
import json
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from typing import Any
from unittest import mock

from heat.engine import attributes, plugin_manager, properties, resource, support
from heat.engine.clients.os import neutron
from heat.engine.resources import stack_resource
from heat.engine.resources.openstack.heat import none_resource

Json = dict[str, Any]

# The methods with which a type can change whether it is updated or replaced, or what its id is.
HOOKS = (
    "_needs_update",
    "calc_update_allowed",
    "get_reference_id",
    "needs_replace",
    "needs_replace_failed",
    "needs_replace_with_prop_diff",
    "needs_replace_with_tmpl_diff",
    "prepare_for_replace",
    "update",
    "update_template_diff",
    "update_template_diff_properties",
)
FINDERS = {"find_flavor_by_name_or_id": "flavor", "find_image_by_name_or_id": "image"}


def without_empty(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


def status(support_status: Any) -> Json:
    """Heat still takes what it hides, but its API no longer shows it."""
    return {
        "deprecated": support_status.status in (support.DEPRECATED, support.HIDDEN),
        "hidden": support_status.status == support.HIDDEN,
    }


def describe_property(declared: Any) -> Json:
    """The form is that of Heat's API, so that one reader serves both."""
    schema = properties.Schema.from_legacy(declared)
    inner = dict(schema.schema.items()) if schema.schema is not None else {}
    described = without_empty(
        {
            "type": schema.type.lower(),
            "update_allowed": schema.update_allowed,
            "immutable": schema.immutable,
            "required": schema.required,
            "unimplemented": not schema.implemented,
            "constraints": [
                {key: value for key, value in dict(constraint).items() if key != "description"}
                for constraint in schema.constraints
            ],
            **status(schema.support_status),
            "schema": {name: describe_property(part) for name, part in inner.items()},
        }
    )
    return described if schema.default is None else described | {"default": schema.default}


def describe_properties(declared: Json) -> Json:
    return {name: describe_property(schema) for name, schema in declared.items()}


def translations(kind: Any) -> Iterator[Json]:
    """A type makes these rules from its clients and properties, which are mocked."""
    plugin = mock.Mock()
    for name, value in vars(neutron.NeutronClientPlugin).items():
        if name.startswith("RES_TYPE"):
            setattr(plugin, name, value)
    instance = object.__new__(kind)
    instance.client_plugin = lambda *_: plugin
    for rule in instance.translation_rules(mock.MagicMock()) or []:
        described = {"path": rule.translation_path}
        old_name = rule.get_value_absolute_path()
        if rule.rule == rule.RESOLVE:
            entity = rule.entity if isinstance(rule.entity, str) else "other"
            yield described | {"resolves": FINDERS.get(rule.finder, entity)}
        elif rule.rule == rule.REPLACE and len(old_name) == 1:
            yield described | {"old_name": old_name[0]}
        else:
            yield described


def owner(kind: Any, method: str) -> Any:
    return next(parent for parent in kind.__mro__ if method in vars(parent))


def overrides(kind: Any) -> list[str]:
    methods = list(HOOKS)
    if re.search("raise .*UpdateReplace", inspect.getsource(kind.handle_update)):
        methods.append("handle_update")
    owners = {method: owner(kind, method) for method in methods}
    return [f"{by.__name__}.{name}" for name, by in owners.items() if by is not resource.Resource]


def class_name(kind: Any) -> str:
    return f"{kind.__module__}.{kind.__name__}".removeprefix("heat.engine.resources.")


def describe(name: str, kind: Any) -> Json:
    readers = ("_show_resource", "get_live_resource_data", "get_live_state")
    successor = kind.support_status.substitute_class
    declared = kind.attributes_schema | kind.base_attributes_schema
    return without_empty(
        {
            "name": name,
            "class": class_name(kind),
            "successor": successor and class_name(successor),
            "nests": issubclass(kind, stack_resource.StackResource),
            "has_update_handler": owner(kind, "handle_update") is not resource.Resource,
            "has_live_state": bool(kind.entity)
            or any(owner(kind, reader) is not resource.Resource for reader in readers),
            "overrides": overrides(kind),
            "translations": list(translations(kind)),
            "uncached": [
                attribute
                for attribute, schema in declared.items()
                if attributes.Schema.from_attribute(schema).cache_mode == schema.CACHE_NONE
            ],
            **status(kind.support_status),
            "attributes": list(declared),
            "has_other_attributes": owner(kind, "get_attribute") is not resource.Resource,
            "takes_any_properties": issubclass(kind, none_resource.NoneResource),
            "snapshots": hasattr(kind, "handle_snapshot_delete"),
            "update_policy": describe_properties(kind.update_policy_schema),
            "properties": describe_properties(kind.properties_schema),
        }
    )


def main() -> None:
    if sys.argv[1:] == ["constraints"]:
        print(*sorted(metadata.entry_points(group="heat.constraints").names), sep="\n")
        return
    plugins = plugin_manager.PluginManager("heat.engine.resources")
    mapping = plugin_manager.PluginMapping(["available_resource", "resource"])
    for name, kind in sorted(dict(mapping.load_all(plugins)).items()):
        print(json.dumps(describe(name, kind), separators=(",", ":")))


if __name__ == "__main__":
    main()
