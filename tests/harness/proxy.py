"""A loopback HTTP proxy in front of one real service: it records requests, and injects answers."""

import http.client
import re
import socket
import ssl
import struct
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

from harness.sandbox import HANG_SECONDS
from harness.tls import Certificate

_SET_PER_HOP = {"connection", "content-length", "transfer-encoding", "keep-alive"}


@dataclass
class Request:
    method: str
    path: str
    headers: dict[str, str] = field(repr=False)
    body: bytes = field(repr=False)


@dataclass
class Answer:
    """A Content-Length among the headers is sent as it is, so a body can be cut off."""

    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


# Returns None to reset the connection. It may call Proxy.forward first.
Responder = Callable[[Request], Answer | None]


@dataclass
class _Rule:
    pattern: str
    respond: Responder
    times: float


class Proxy:
    def __init__(self, upstream: str, own: Certificate | None = None) -> None:
        """Start listening, with TLS if given a certificate. `url` stands in for `upstream`."""
        self.requests: list[Request] = []
        self._rules: list[_Rule] = []
        self._lock = threading.Lock()
        self._upstream = urlsplit(upstream)
        self._server = _Server(self._answer, own)
        scheme, address = "https" if own else "http", f"127.0.0.1:{self._server.server_port}"
        self.url = self._upstream._replace(scheme=scheme, netloc=address).geturl()
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def inject(self, pattern: str, answer: Answer | Responder, times: float = 1) -> None:
        """Answer the next requests whose "METHOD /path" matches. `times` may be math.inf."""
        respond = answer if callable(answer) else lambda _: answer
        self._rules.append(_Rule(pattern, respond, times))

    def withdraw(self, respond: Responder) -> None:
        self._rules = [rule for rule in self._rules if rule.respond is not respond]

    def forward(self, request: Request) -> Answer:
        """Return the real service's answer. The Host header stays, so redirects come back here."""
        connection = self._connect(self._upstream.netloc)
        try:
            connection.request(request.method, request.path, request.body, request.headers)
            reply = connection.getresponse()
            return Answer(reply.status, reply.read(), _end_to_end(reply.getheaders()))
        finally:
            connection.close()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _connect(self, address: str) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(address, timeout=HANG_SECONDS)

    def _answer(self, request: Request) -> Answer | None:
        respond: Responder = self.forward
        with self._lock:
            self.requests.append(request)
            for rule in self._rules:
                if rule.times > 0 and re.search(rule.pattern, f"{request.method} {request.path}"):
                    rule.times -= 1
                    respond = rule.respond
                    break
        return respond(request)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, respond: Responder, own: Certificate | None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        if own:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(own.cert, own.key)
            self.socket = tls.wrap_socket(self.socket, True, do_handshake_on_connect=False)

    def shutdown_request(self, request: Any) -> None:
        request.close()  # An orderly shutdown first would hide a reset.


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def relay(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, _end_to_end(self.headers.items()), body)
        answer = self.server.respond(request)
        if answer is None:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return
        self.send_response_only(answer.status)
        for name, value in {"Content-Length": str(len(answer.body)), **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = relay


def _end_to_end(headers: list[tuple[str, str]]) -> dict[str, str]:
    return {name: value for name, value in headers if name.lower() not in _SET_PER_HOP}
