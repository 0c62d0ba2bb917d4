"""The plugin behind tenon.cloud's inventory. The binary finds the hosts."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ansible.plugins.inventory import BaseInventoryPlugin, Cacheable, Constructable

from . import compat, controller

# The keys of the file that are Ansible's, besides those that start with `cache`.
NOT_TENONS = {
    "plugin",
    "strict",
    "compose",
    "groups",
    "keyed_groups",
    "use_extra_vars",
    "leading_separator",
}


class TenonInventory(BaseInventoryPlugin, Constructable, Cacheable):
    NAME: str

    def verify_file(self, path: str) -> bool:
        endings = tuple(f"{self._short_name()}.{ending}" for ending in ("yaml", "yml"))
        return bool(super().verify_file(path)) and path.endswith(endings)

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        config = self._read_config_data(path)
        options = {
            key: value
            for key, value in config.items()
            if key not in NOT_TENONS and not key.startswith("cache")
        }
        for host in self._hosts(options, self.get_cache_key(path), may_read_cache=cache):
            self._add(host["name"], host["groups"], compat.as_data(host["variables"]))

    def _short_name(self) -> str:
        return self.NAME.rpartition(".")[2]

    def _hosts(self, options: dict[str, Any], key: str, may_read_cache: bool) -> Any:
        if self.get_option("cache") and may_read_cache:
            with suppress(KeyError):
                return self._cache[key]
        answer = controller.ask("", ["lookup", self._short_name()], {"options": options})
        if self.get_option("cache"):
            self._cache[key] = answer["value"]
        return answer["value"]

    def _add(self, name: str, groups: list[str], variables: dict[str, Any]) -> None:
        self.inventory.add_host(name)
        for group in groups:
            self.inventory.add_child(self.inventory.add_group(group), name)
        for key, value in variables.items():
            self.inventory.set_variable(name, key, value)
        strict = self.get_option("strict")
        self._set_composite_vars(self.get_option("compose"), variables, name, strict)
        self._add_host_to_composed_groups(self.get_option("groups"), variables, name, strict)
        self._add_host_to_keyed_groups(self.get_option("keyed_groups"), variables, name, strict)
