"""Serves an OpenStack service from one process: hosting.py PROGRAM PORT.

The module serve_PROGRAM has a function `load`, which reads the configuration in the current folder,
starts the service's workers and returns its API. They share a process, because their messages
never leave its memory. This file and those that Heat 11 uses must also run on Python 3.7.
"""

from __future__ import annotations

import gc
import importlib
import logging
import os
import resource
import sys
from collections.abc import Callable
from typing import Any

import loopback

_ACCESS_LOG = logging.getLogger("access")


def _with_access_log(application: Callable[..., Any]) -> Callable[..., Any]:
    def logged(environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        method, target = environ["REQUEST_METHOD"], environ["REQUEST_URI"]

        def log_and_start(status: str, *rest: object) -> Any:
            _ACCESS_LOG.info('"%s %s" %s', method, target, status.split()[0])
            return start_response(status, *rest)

        return application(environ, log_and_start)

    return logged


def _allow_more_files() -> None:
    """Heat is slow to close its connections to other services, and passes the usual 1,024 files."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def main() -> None:
    port, program = int(sys.argv.pop()), sys.argv.pop()
    _allow_more_files()
    # First, because some services look for this machine's address as they are imported.
    loopback.confine()
    application = _with_access_log(importlib.import_module(f"serve_{program}").load())

    # Only now, because Heat 11 replaces the modules for threads and sockets as it is imported.
    import waitress

    # What is loaded by now stays, and need not be searched for garbage again and again.
    gc.freeze()
    gc.set_threshold(100_000)
    # select() fails once a descriptor passes 1023. Heat 11's eventlet has no poll().
    waitress.serve(
        application,
        listen=f"127.0.0.1:{port}",
        threads=32,
        connection_limit=500,
        asyncore_use_poll=program != "old_heat",
    )


if __name__ == "__main__":
    try:
        main()
    except BaseException:
        # The workers' threads would keep a failed process alive.
        sys.excepthook(*sys.exc_info())
        os._exit(1)
