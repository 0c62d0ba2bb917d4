"""The one interface through which tests reach a module, whatever carries the call."""

from dataclasses import dataclass, field
from typing import Any, Protocol

Arguments = dict[str, Any]


@dataclass
class Result:
    changed: bool
    failed: bool
    message: str
    diff: dict[str, Any]  # Ansible's `diff` or Salt's `changes`
    raw: dict[str, Any]
    output: str = field(repr=False)  # all that the command printed

    @classmethod
    def from_ansible(cls, raw: dict[str, Any], output: str) -> "Result":
        return cls(
            changed=raw.get("changed", False),
            failed=raw.get("failed", False),
            message=raw.get("msg", ""),
            diff=raw.get("diff") or {},
            raw=raw,
            output=output,
        )

    @classmethod
    def from_salt(cls, raw: dict[str, Any], output: str) -> "Result":
        return cls(
            changed=bool(raw["changes"]),
            failed=raw["result"] is False,
            message=raw["comment"],
            diff=raw["changes"],
            raw=raw,
            output=output,
        )

    @property
    def outcome(self) -> str:
        """Return "ok", "changed", or "failed: " and why, so that a wrong guess explains itself."""
        if self.failed:
            return f"failed: {self.message}"
        return "changed" if self.changed else "ok"


class Front(Protocol):
    def run(self, module: str, args: Arguments, check: bool = False) -> Result:
        """Run one module with Ansible's arguments, asking for a diff."""
