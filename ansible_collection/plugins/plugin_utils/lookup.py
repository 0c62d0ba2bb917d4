"""The plugin behind every tenon.cloud lookup."""

from __future__ import annotations

from typing import Any

from ansible.plugins.lookup import LookupBase

from . import controller


class TenonLookup(LookupBase):
    NAME: str

    def run(
        self, terms: list[Any], variables: dict[str, Any] | None = None, **options: Any
    ) -> list[Any]:
        request = {"terms": terms, "options": options}
        answer = controller.ask(controller.chosen(variables or {}), ["lookup", self.NAME], request)
        return [answer["value"]]
