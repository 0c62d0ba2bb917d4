"""Carries a call from a generated wrapper to the binary, and its answer back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

from salt.exceptions import CommandExecutionError

from saltext.tenon.utils import binary, process, slots, sources
from saltext.tenon.utils.errors import FrontError
from saltext.tenon.utils.fileserver import FileServer

Dunders = Mapping[str, Any]
# Keys in __context__. A forecast tells later states and slots what a state in test mode would do.
FORECASTS = "tenon.forecasts"
SLOTS = "tenon.slots"


def note_slots(dunders: Dunders, low: Mapping[str, Any]) -> None:
    """Record a state's slots only once, since Salt then overwrites those inside a mapping."""
    dunders["__context__"].setdefault(SLOTS, {}).setdefault(_state_key(low), list(slots.find(low)))


def _state_key(low: Mapping[str, Any]) -> tuple[str, ...]:
    # `listen` runs a state again under this prefix.
    return tuple(str(low.get(key)).removeprefix("listener_") for key in ("state", "__id__", "name"))


def call(
    dunders: Dunders,
    function: str,
    arguments: Mapping[str, Any],
    settings: Iterable[str],
    group: str,
) -> Any:
    """Run `function` in the binary. `dunders` is the wrapper's `globals()`."""
    try:
        return _call_binary(dunders, function, arguments, settings, group)
    except FrontError as error:
        if not _is_state(dunders):
            raise CommandExecutionError(str(error)) from None
        name = arguments.get("name")
        return {"name": name, "result": False, "changes": {}, "comment": str(error)}


def _call_binary(
    dunders: Dunders,
    function: str,
    arguments: Mapping[str, Any],
    settings: Iterable[str],
    group: str,
) -> Any:
    """Call the binary, and call it again each time that it asks for more files or values."""
    opts = dunders["__opts__"]
    config_get = dunders["__salt__"]["config.get"]
    program = binary.find(config_get("tenon.binary", None))
    if arguments.get("cloud"):
        settings = ()  # They would not be used, and Salt is slow to look them up.
    args = _own_arguments(arguments, _is_state(dunders))
    low = dunders.get("__low__", {}) if _is_state(dunders) else {}
    forecasts_key = f"{FORECASTS}.{group}"
    forecasts = dunders["__context__"].get(forecasts_key, {})
    noted = dunders["__context__"].get(SLOTS, {}).get(_state_key(low)) or slots.find(low)
    request: dict[str, Any] = {
        "args": slots.fill(args, dunders["__salt__"]) if _is_state(dunders) else args,
        "blank": [name for name, value in arguments.items() if value is None],
        "test": bool(opts.get("test") or arguments.get("test")),
        "no_log": bool(low.get("no_log")),
        "slots": [slot for slot in noted if slot["path"][0] not in _reserved()],
        "forecasts": forecasts,
        "settings": _read_settings(config_get, settings, arguments.get("profile")),
        "files": {},
    }
    popen = process.settings(low, dunders["__salt__"])
    saltenv = arguments.get("saltenv") or dunders.get("__env__") or opts.get("saltenv") or "base"

    with closing(FileServer(opts, str(saltenv), _shared_file_client(dunders))) as server:
        # The binary would ask for these first, at the cost of one more start.
        for url in _salt_urls(request["args"].values()):
            request["files"][url] = server.read_base64(url)
        while "lacks" in (answer := binary.ask(program, function, request, popen)):
            sources.supply(request, answer, server, dunders)
    if "error" in answer:
        raise FrontError(answer["error"])
    if "forecasts" in answer:
        dunders["__context__"][forecasts_key] = forecasts | answer["forecasts"]
    return answer["return"]


def _is_state(dunders: Dunders) -> bool:
    return "states" in dunders["__name__"].split(".")


def _shared_file_client(dunders: Dunders) -> Any:
    """Return the state run's client, as a new one is slow to make. A fork cannot share it."""
    if not _is_state(dunders) or dunders.get("__low__", {}).get("parallel"):
        return None
    return dunders["__context__"].get("fileclient")


def _salt_urls(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list):
            yield from _salt_urls(value)
        elif isinstance(value, str) and value.startswith("salt://"):
            yield value


def _own_arguments(arguments: Mapping[str, Any], is_state: bool) -> dict[str, Any]:
    """Drop what is unset, or is meant for Salt or for this front."""
    reserved = {"test", "saltenv"} | (_reserved() if is_state else set())
    return {
        name: value
        for name, value in arguments.items()
        if value is not None and name not in reserved and not name.startswith("__")
    }


def _reserved() -> set[str]:
    """Return the arguments of a state that are Salt's own."""
    # Slow to import, and already loaded whenever a state runs.
    from salt.state import STATE_INTERNAL_KEYWORDS

    return {*STATE_INTERNAL_KEYWORDS, "test", "aggregate", "provider", *process.KEYWORDS}


def _read_settings(config_get: Any, keys: Iterable[str], profile: Any) -> dict[str, Any]:
    prefix = f"{profile}:" if profile else ""
    values = {key: config_get(prefix + key, None) for key in keys}
    return {key: value for key, value in values.items() if value is not None}
