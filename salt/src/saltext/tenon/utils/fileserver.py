"""Reads salt:// URLs into memory. Salt's own functions would leave them in the minion's cache."""

from __future__ import annotations

import base64
import posixpath
from collections.abc import Mapping
from typing import Any

import salt.fileclient
import salt.utils.url
from salt.exceptions import SaltException

from saltext.tenon.utils.errors import FrontError

MAX_FILE_MIB = 16


class FileServer:
    """The master's file server, or the file_roots of a masterless minion."""

    def __init__(self, opts: Mapping[str, Any], saltenv: str, borrowed_client: Any) -> None:
        self._opts = opts
        self.saltenv = saltenv
        self._client = self._borrowed_client = borrowed_client

    def read_base64(self, url: str) -> str | None:
        """Return a file's content, or None if there is no such file."""
        path, saltenv = self._locate(url)
        content = b""
        while True:
            # The bar stops Salt from reading a `?` in the name as a query.
            load = {
                "cmd": "_serve_file",
                "path": f"|{path}",
                "saltenv": saltenv,
                "loc": len(content),
            }
            reply = self._send(url, load, raw=True)
            # A raw reply from a master has bytes for keys.
            chunk = {_text(key): value for key, value in reply.items()}
            if not chunk.get("dest"):
                return None
            if not chunk["data"]:
                return base64.b64encode(content).decode()
            content += chunk["data"]
            if len(content) > MAX_FILE_MIB << 20:
                raise FrontError(
                    f"Cannot read {url}: it is larger than Tenon's limit of {MAX_FILE_MIB} MiB. "
                    "Check that the URL names the right file."
                )

    def list_files(self, url: str) -> list[str] | None:
        """Return the names of the files directly in a folder, or None if it is missing."""
        path, saltenv = self._locate(url)
        folder = path.rstrip("/")
        load = {"saltenv": saltenv, "prefix": folder}
        files = self._send(url, {"cmd": "_file_list", **load})
        names = [posixpath.basename(file) for file in files if posixpath.dirname(file) == folder]
        if names or folder in self._send(url, {"cmd": "_dir_list", **load}):
            return names
        return None

    def close(self) -> None:
        if self._client is not self._borrowed_client:
            self._client.destroy()

    def _locate(self, url: str) -> tuple[str, str]:
        path, saltenv = salt.utils.url.parse(url)
        return path.removeprefix("|"), saltenv or self.saltenv

    def _send(self, url: str, load: dict[str, Any], raw: bool = False) -> Any:
        try:
            if self._client is None:
                self._client = salt.fileclient.get_file_client(dict(self._opts))
            return self._client.channel.send(load, raw=raw)
        except (SaltException, OSError) as error:
            raise FrontError(
                f"Cannot read {url}: {error}. Check that the minion can reach Salt's file server."
            ) from None


def _text(key: str | bytes) -> str:
    return key.decode() if isinstance(key, bytes) else key
