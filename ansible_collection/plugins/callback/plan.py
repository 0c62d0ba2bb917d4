"""Gathers the results of a run's Tenon tasks. The binary makes the summary of them."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible.plugins.callback import CallbackBase

from ..plugin_utils import compat, controller

DOCUMENTATION = r"""
name: plan
type: aggregate
short_description: Sum up a run's Tenon tasks for a reviewer
description:
  - Writes the plans of all the Tenon tasks as Markdown for a pull request, and as JSON for
    C(expect_plan). With C(--diff), the Markdown has the diffs too.
  - The JSON is written only if every Tenon task ran in check mode, so that a real run never
    replaces the plan that was reviewed.
author: The Tenon authors
requirements:
  - Name it in C(callbacks_enabled).
options:
  markdown:
    description: The file for the Markdown.
    type: path
    default: tenon-plan.md
    env: [{name: TENON_PLAN_MARKDOWN}]
    ini: [{section: callback_tenon_plan, key: markdown}]
  json:
    description: The file for the JSON.
    type: path
    default: tenon-plan.json
    env: [{name: TENON_PLAN_JSON}]
    ini: [{section: callback_tenon_plan, key: json}]
  binary:
    description: The path of a C(tenon) for the controller, if the collection has no binary for it.
    type: path
    env: [{name: TENON_PLAN_BINARY}]
    ini: [{section: callback_tenon_plan, key: binary}]
"""


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "tenon.cloud.plan"
    CALLBACK_NEEDS_ENABLED = True

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._tasks: list[dict[str, Any]] = []
        self._is_check = True

    def v2_runner_on_ok(self, result: Any) -> None:
        self._gather(result, failed=False)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._gather(result, failed=True)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self._gather(result, failed=True)

    def _gather(self, reported: Any, failed: bool) -> None:
        task, host, result = compat.unpack_report(reported)
        if not (task.resolved_action or task.action).startswith("tenon.cloud."):
            return
        self._is_check = self._is_check and bool(task.check_mode)
        # A loop's result holds that of each item.
        for one in result.get("results") or [{**result, "failed": failed}]:
            self._tasks.append({"name": task.get_name(), "host": host.get_name(), "result": one})

    def v2_playbook_on_stats(self, stats: Any) -> None:
        cut_short = bool(stats.failures or stats.dark)
        run = {"tasks": self._tasks, "check": self._is_check, "cut_short": cut_short}
        texts = controller.ask(self.get_option("binary") or "", ["callback"], run)
        for form in ["markdown", "json"] if self._is_check and self._tasks else ["markdown"]:
            Path(self.get_option(form)).write_text(texts[form], encoding="utf-8")
            content = "summary" if form == "markdown" else "saved plan"
            self._display.display(f"Tenon's {content} is in {self.get_option(form)}.")
