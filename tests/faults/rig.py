"""Runs the `tenon` command with a proxy before each service, and a fault at one request."""

import json
import math
import re
import shutil
import subprocess
import threading
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from harness import lab
from harness.front import Result
from harness.proxy import Proxy, Request
from harness.sandbox import HANG_SECONDS

PATIENT = 120
VARYING = re.compile(r"test-[0-9a-f]{12}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{20,}")
HARMLESS = re.compile(r"^GET|/auth/tokens|/preview|dryRun|accessreviews")


class Point(NamedTuple):
    """A request of a run, in a form that is the same in the next run."""

    route: str
    occurrence: int

    @property
    def writes(self):
        return not HARMLESS.search(self.route)


def route_of(request):
    url = urlsplit(request.path)
    query = "&".join(f"{key}={value}" for key, value in parse_qsl(url.query) if key != "marker")
    return VARYING.sub("*", f"{request.method} {url.path}?{query}").removesuffix("?")


@dataclass
class Exchange:
    run: "Run"
    proxy: Proxy
    request: Request
    point: Point

    def forward(self):
        if self.point.occurrence > 2 and "resolve_outputs=false" in self.point.route:
            time.sleep(0.3)  # Fewer polls leave Heat more time for its work.
        answer = self.proxy.forward(self.request)
        if token := answer.headers.get("X-Subject-Token"):
            self.run.tokens.add(token)
        if self.point.writes and answer.status < 300:
            self.run.written.append(self.point.route)
            self.run.after_write()
        return answer


class Run:
    """One run of Tenon, as the proxies saw it."""

    def __init__(self, target=None, fault=None, after_write=lambda: None):
        self.target, self.fault, self.after_write = target, fault, after_write
        self.points, self.written, self.tokens = [], [], set()
        self.fired = 0
        self.ended = threading.Event()
        self.result = None  # It stays so if Tenon is killed.
        self.output = ""
        self._process = None
        self._seen = Counter()
        self._open = 0
        self._changed = threading.Condition()

    def answer(self, proxy, request):
        with self._changed:
            route = route_of(request)
            self._seen[route] += 1
            exchange = Exchange(self, proxy, request, Point(route, self._seen[route]))
            self.points.append(exchange.point)
            self.tokens.update(filter(None, [request.headers.get("X-Auth-Token")]))
            struck = self._is_target(exchange.point)
            self.fired += struck
            self._open += 1
        try:
            return self.fault.strike(exchange) if struck else exchange.forward()
        finally:
            with self._changed:
                self._open -= 1
                self._changed.notify_all()

    def kill(self):
        self._process.kill()

    def execute(self, sandbox, module, args):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [lab.BIN / "tenon", module, "--diff", "-"]
        self._process = subprocess.Popen(
            command, cwd=sandbox.root, env=sandbox.env, text=True, **pipes
        )
        try:
            out, err = self._process.communicate(json.dumps(args), timeout=HANG_SECONDS)
        finally:
            self.kill()
            self.ended.set()
        with self._changed:
            assert self._changed.wait_for(lambda: not self._open, HANG_SECONDS)
        self.output = out + err
        if self._process.returncode >= 0:
            self.result = Result.from_ansible(json.loads(out), self.output)
            assert self._process.returncode == int(self.result.failed)

    def _is_target(self, point):
        if self.target is None or point.route != self.target.route:
            return False
        return 0 <= point.occurrence - self.target.occurrence < self.fault.times


class Rig:
    def __init__(self, subject, sandbox):
        self.subject, self.sandbox = subject, sandbox
        self._run = None
        for proxy in subject.proxies.values():
            proxy.inject("", partial(self._answer, proxy), times=math.inf)

    def run(self, version, run=None, timeout=PATIENT):
        """Ask for a version of the subject, or for its absence if that is None."""
        self._run = run or Run()
        args = self.subject.args(version) | {"api_timeout": timeout}
        self._run.execute(self.sandbox, self.subject.module, args)
        return self._run

    def keep_token(self, keep):
        """Make the next run sign in, or else find a fresh token, and so fix its requests."""
        folder = self.sandbox.home / ".cache"
        if not keep:
            shutil.rmtree(folder, ignore_errors=True)
        for path in folder.rglob("*"):
            path.touch()

    def _answer(self, proxy, request):
        return self._run.answer(proxy, request)
