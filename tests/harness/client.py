"""The openstack client's own commands for Heat, run in process to save their start."""

import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from heatclient import exc
from heatclient.client import Client
from heatclient.osc.v1.stack import CreateStack
from heatclient.osc.v1.template import Validate
from keystoneauth1.identity import Password
from keystoneauth1.session import Session
from osc_lib.exceptions import CommandError

from harness import lab

# The client does not wrap the errors that it meets while it reads a file.
REFUSALS = (exc.BaseException, CommandError, OSError, ValueError, TypeError, AttributeError)


class FilesOnly(urllib.request.BaseHandler):
    def default_open(self, request: urllib.request.Request) -> None:
        if request.type != "file":
            raise ValueError("it names an http(s) URL")


class OpenStackClient:
    def __init__(self) -> None:
        session = Session(Password(**lab.cloud()["auth"]))
        session.session.trust_env = False
        client = Client("1", session=session, service_type="orchestration")
        self._app = SimpleNamespace(client_manager=SimpleNamespace(orchestration=client))

    def stack_create(self, *arguments: str) -> None:
        self._run(CreateStack, arguments)

    def template_validate(self, *arguments: str) -> None:
        self._run(Validate, arguments)

    def _run(self, kind: Any, arguments: tuple[str, ...]) -> None:
        command = kind(self._app, None)
        command.take_action(command.get_parser("openstack").parse_args(arguments))


@contextmanager
def off_the_web() -> Iterator[OpenStackClient]:
    urllib.request.install_opener(urllib.request.build_opener(FilesOnly))
    try:
        yield OpenStackClient()
    finally:
        urllib.request.install_opener(None)
