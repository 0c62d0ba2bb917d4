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
    """A task is a stack's name. The token and the id are in hand, and the connections stay open."""

    def __init__(self) -> None:
        access = Password(**credentials()).get_access(Session())
        self._token = access.auth_token
        self._heat = urlsplit(access.service_catalog.url_for(service_type="orchestration"))
        self._connections = [HTTPConnection(self._heat.netloc) for _ in _READS]

    def run(self, tasks: Sequence[object]) -> Run:
        paths = {name: self._look_up(name) for name in set(tasks)}
        with ThreadPoolExecutor(len(_READS)) as threads:
            start = time.perf_counter()
            for name in tasks:
                reads = [paths[name] + read for read in _READS]
                list(threads.map(self._get, self._connections, reads))
            return Run(time.perf_counter() - start, succeeded=len(tasks))

    def _look_up(self, name: object) -> str:
        for connection in self._connections:  # Heat may have closed one that was idle.
            connection.close()
        lookup = f"{self._heat.path}/stacks/{name}/template"
        found = self._get(self._connections[0], lookup, HTTPStatus.FOUND)
        return urlsplit(found.headers["Location"]).path.removesuffix("/template")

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
