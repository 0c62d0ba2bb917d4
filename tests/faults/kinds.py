"""The kinds of fault: what each does to a request."""

import html
import json
from collections.abc import Callable
from dataclasses import dataclass, replace

from harness.proxy import Answer

# As often as Tenon tries a read, so that its failure is reached too.
LASTING = 4


@dataclass
class Fault:
    # Takes a rig.Exchange, and returns what a proxy's responder would.
    strike: Callable
    # A pattern for the cause that a failure must name.
    cause: str
    times: int = 1


def echo(request):
    """Return what a careless server quotes: the credentials and the body."""
    tokens = [request.headers.get(name, "") for name in ("X-Auth-Token", "Authorization")]
    return f"Could not serve {' '.join(tokens)} {request.body.decode()}"


def error(status, key="message", **headers):
    def strike(exchange):
        body = json.dumps({key: echo(exchange.request)}).encode()
        return Answer(status, body, {"Content-Type": "application/json", **headers})

    return strike


def page(status):
    def strike(exchange):
        quoted = html.escape(echo(exchange.request))
        body = f"<html><head><title>Sorry</title></head><body><pre>{quoted}</pre></body></html>"
        return Answer(status, body.encode(), {"Content-Type": "text/html"})

    return strike


def reset_before(_exchange):
    return None


def reset_after(exchange):
    exchange.forward()


def cut_off(exchange):
    answer = exchange.forward()
    if not answer.body:
        # A 204 is whole without a body, so there is something to cut only in a 200.
        answer = replace(answer, status=200, body=b"{}")
    headers = {**answer.headers, "Content-Length": str(len(answer.body))}
    return Answer(answer.status, answer.body[: len(answer.body) // 2], headers)


def stall(exchange):
    exchange.forward()
    exchange.run.ended.wait()


def kill(exchange):
    exchange.forward()
    exchange.run.kill()


FAULTS = {
    "429": Fault(error(429, **{"Retry-After": "1"}), "never a failure"),
    "500": Fault(error(500, key="detail"), "HTTP 500"),
    "503": Fault(error(503), "HTTP 503", LASTING),
    "page-502": Fault(page(502), "HTTP 502", LASTING),
    "page-200": Fault(page(200), "web page|not a JSON object|is not Heat's|holds no token"),
    "reset-before": Fault(reset_before, "connection reset"),
    "reset-after": Fault(reset_after, "connection reset"),
    "cut-off": Fault(cut_off, "unexpected EOF"),
    "stall": Fault(stall, "no answer in"),
    "401": Fault(error(401), "HTTP 401"),
    "kill": Fault(kill, "no result at all"),
}
