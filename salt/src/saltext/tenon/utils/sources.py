"""Fetches what the binary lacks, into memory: salt:// files, pillar values and rendered text."""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import salt.utils.data
from salt.exceptions import SaltRenderError

from saltext.tenon.utils import binary
from saltext.tenon.utils.errors import FrontError
from saltext.tenon.utils.fileserver import FileServer


def supply(
    request: dict[str, Any],
    answer: Mapping[str, Any],
    server: FileServer,
    dunders: Mapping[str, Any],
) -> None:
    """Add to `request` what `answer` says that it lacks."""
    context = request["args"].get("template_context") or {}
    fetchers: dict[str, Callable[[str], Any]] = {
        "files": server.read_base64,
        "folders": server.list_files,
        "pillar": partial(_pillar, dunders),
        "rendered": lambda name: _render(name, answer["sources"][name], context, server, dunders),
    }
    lacking = [
        (kind, key)
        for kind, keys in answer["lacks"].items()
        for key in keys
        if key not in request.setdefault(kind, {})
    ]
    if not lacking:
        raise FrontError(f"Tenon's binary asked again for files that it was given. {binary.REMEDY}")
    for kind, key in lacking:
        request[kind][key] = fetchers[kind](key)


def _pillar(dunders: Mapping[str, Any], key: str) -> Any:
    # Since Salt 3008, pillar.get masks what it returns.
    return salt.utils.data.traverse_dict_and_list(dunders["__salt__"]["pillar.raw"](), key)


def _render(
    name: str, source: str, context: Any, server: FileServer, dunders: Mapping[str, Any]
) -> str:
    # Slow to import, and seldom needed.
    from salt.utils.templates import render_jinja_tmpl

    if not isinstance(context, Mapping):
        raise FrontError("Option template_context must be a mapping of variable names to values.")
    try:
        text = base64.b64decode(source).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise FrontError(
            f"Cannot render {name}: it is not UTF-8 text. Save it as UTF-8, or remove renderer."
        ) from None
    functions = dunders["__salt__"]
    variables = {
        "salt": functions,
        "opts": dunders["__opts__"],
        "grains": dunders["__grains__"],
        "pillar": functions["pillar.raw"](),
        "saltenv": server.saltenv,
    }
    try:
        rendered: str = render_jinja_tmpl(text, {**variables, **context})
    except SaltRenderError as error:
        # Salt's own wrapper, and the rest of this error, quote the source, which may be secret.
        line = f", at line {error.line_num}" if error.line_num else ""
        raise FrontError(f"Cannot render {name}{line}: {error.error.splitlines()[0]}") from None
    return base64.b64encode(rendered.encode()).decode()
