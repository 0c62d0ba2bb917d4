"""The floor: the requests that show a stack to be unchanged, and nothing else."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

from keystoneauth1.identity.v3 import Password
from keystoneauth1.session import Session

from measure import Failure, Run
from workspace import credentials

_READS = ("?resolve_outputs=true", "/template", "/environment", "/files")


class BareRequests:
    """A task is a stack's name. The token is in hand and the connections stay open."""

    def __init__(self) -> None:
        access = Password(**credentials()).get_access(Session())
        self._token = access.auth_token
        self._heat = urlsplit(access.service_catalog.url_for(service_type="orchestration"))
        self._connections = [HTTPConnection(self._heat.netloc) for _ in _READS]

    def run(self, tasks: Sequence[object]) -> Run:
        with ThreadPoolExecutor(len(_READS)) as threads:
            start = time.perf_counter()
            for name in tasks:
                lookup = f"{self._heat.path}/stacks/{name}/template"
                found = self._get(self._connections[0], lookup, HTTPStatus.FOUND)
                stack = urlsplit(found.headers["Location"]).path.removesuffix("/template")
                list(threads.map(self._get, self._connections, [stack + read for read in _READS]))
            return Run(time.perf_counter() - start, succeeded=len(tasks))

    def _get(
        self, connection: HTTPConnection, path: str, expected: HTTPStatus = HTTPStatus.OK
    ) -> HTTPResponse:
        headers = {"X-Auth-Token": self._token, "Accept": "application/json"}
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        body = reply.read()
        if reply.status != expected:
            raise Failure(f"GET {path}: {reply.status} {body.decode()}")
        return reply
