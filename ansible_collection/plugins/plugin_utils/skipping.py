"""Makes the result that a worker would send for a task whose `when` is false."""

from __future__ import annotations

from typing import Any

from ansible.executor.task_result import _RawTaskResult

from .skipping_engine import CarefulEngine, NeedsWorkerError


class Skipper:
    def __init__(self, engine: CarefulEngine) -> None:
        self._engine = engine
        self._task: Any = None
        self._reported: tuple[Any, dict[str, Any]] = (None, {})

    def result(self, host: Any, task: Any, variables: dict[str, Any]) -> Any:
        """Return the skipped result, or None if the task needs a worker."""
        if not task.when or _needs_worker(task):
            return None
        try:
            false = self._engine.attempt(variables, lambda: self._first_false(task.when))
        except NeedsWorkerError:
            return None
        if not false:
            return None
        data = {
            "changed": False,
            "skipped": True,
            "skip_reason": "Conditional result was False",
            "false_condition": false[0],
        }
        task.update_result_no_log(self._engine, data)
        reported, fields = self._as_reported(task)
        return _RawTaskResult(host=host, task=reported, return_data=data, task_fields=fields)

    def _first_false(self, conditions: list[Any]) -> list[Any]:
        """Return the first false condition in a list, since a condition may itself be False."""
        for condition in conditions:
            if not self._engine.evaluate_conditional(condition):
                return [condition]
        return []

    def _as_reported(self, task: Any) -> tuple[Any, dict[str, Any]]:
        """Return the copy of a task that a result carries. All hosts share one copy."""
        if task is not self._task:
            fields = task.dump_attrs()
            reported = task.copy(exclude_parent=True, exclude_tasks=True)
            reported._parent = task._parent
            reported.from_attrs(fields)
            self._task, self._reported = task, (reported, fields)
        return self._reported


def _needs_worker(task: Any) -> bool:
    """A worker evaluates these keywords even if the condition is false, and they may fail."""
    return bool(
        task.loop is not None
        or task.loop_with
        or task.delegate_to
        or not isinstance(task.no_log, bool | None)
        or not isinstance(task.throttle, int)
    )
