"""Evaluates a template in the controller, but only if a worker would get the same result.

This rests on the internals of the ansible-core versions that the strategy lists.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ansible import constants
from ansible._internal import _display_utils
from ansible._internal._templating._engine import TemplateEngine

from .skipping_purity import names_read

T = TypeVar("T")

# A worker fills these in where they are not set.
_CONNECTION_VARIABLES = frozenset(
    name for names in constants.MAGIC_VARIABLE_MAPPING.values() for name in names
)
# The first two are templated by another engine. The rest are only set later.
_OUT_OF_REACH = frozenset({"hostvars", "vars", "ansible_search_path", "physical_host_addrs"})


class NeedsWorkerError(Exception):
    """The controller cannot be sure of the result, so a worker must evaluate the template."""


class _Stop(BaseException):
    """Passes through the engine, which turns any Exception into a value."""


class CarefulEngine(TemplateEngine):
    """Checks each template that it meets, in variables too, and compiles a condition once."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._names: dict[str, frozenset[str] | None] = {}
        self._expressions: dict[str, Any] = {}

    def attempt(self, variables: dict[str, Any], evaluate: Callable[[], T]) -> T:
        """Return what `evaluate` gives. If it fails, warns or is unsafe, raise NeedsWorkerError."""
        self.available_variables = variables
        with _display_utils.DeferredWarningContext(variables=variables) as deferred:
            try:
                result = evaluate()
            except (_Stop, Exception) as error:
                raise NeedsWorkerError from error
        if deferred.get_warnings() or deferred.get_deprecation_warnings():
            raise NeedsWorkerError
        return result

    def value(self, template: Any, variables: dict[str, Any]) -> Any:
        """Return a template's value, or None if only a worker can evaluate it."""
        try:
            return self.attempt(variables, lambda: self.template(template))
        except NeedsWorkerError:
            return None

    def _compile_template(self, template: str, options: Any) -> Any:
        if template.startswith("#jinja2:"):  # It may have a syntax of its own.
            raise _Stop
        self._check(template)
        return super()._compile_template(template, options)

    def _compile_expression(self, expression: str, options: Any) -> Any:
        self._check("{{ " + expression + " }}")
        if expression not in self._expressions:
            self._expressions[expression] = super()._compile_expression(expression, options)
        return self._expressions[expression]

    def _check(self, template: str) -> None:
        if template not in self._names:
            self._names[template] = names_read(template)
        names = self._names[template]
        if names is None or names & _OUT_OF_REACH:
            raise _Stop
        if any(name not in self.available_variables for name in names & _CONNECTION_VARIABLES):
            raise _Stop
