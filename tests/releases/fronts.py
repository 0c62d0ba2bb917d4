"""Runs many steps in one ansible-playbook or salt-call, and hands over each result as it comes."""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from harness.proxy import Answer, Proxy, Request
from harness.salt import Salt
from harness.sandbox import Sandbox
from releases.release import HERE

# A function, its positional arguments and its named ones.
Call = tuple[str, list[Any], dict[str, Any]]


def play(sandbox: Sandbox, receive: Callable[..., None], *arguments: str) -> None:
    """Run ansible-playbook. `receive` gets each `task`, with its `action` and `result`."""
    with _listening(receive) as url:
        env = {
            "ANSIBLE_CALLBACK_PLUGINS": str(HERE / "callbacks"),
            "ANSIBLE_GATHERING": "explicit",
            "REPORT_TO": url,
        }
        done = sandbox.run("ansible-playbook", *arguments, env=env)
    if done.returncode != 0:
        raise AssertionError(done.stdout[-3000:] + done.stderr)


def call_salt(salt: Salt, receive: Callable[..., None], calls: dict[str, Call]) -> None:
    """Run salt-call. `receive` gets the name of each `call`, with its `result`."""
    salt.config["module_dirs"] = [str(HERE / "salt_modules")]
    file = salt.sandbox.write("calls.json", json.dumps(calls))
    with _listening(receive) as url:
        done = salt.command("batch.run", str(file), url)
    if '"done"' not in done.stdout:
        raise AssertionError(done.stdout + done.stderr)


@contextmanager
def _listening(receive: Callable[..., None]) -> Iterator[str]:
    """Yield a URL to post JSON to. The sender's next step waits until `receive` has returned."""

    def answer(request: Request) -> Answer:
        receive(**json.loads(request.body))
        return Answer(204)

    with closing(Proxy("http://127.0.0.1")) as server:
        server.inject("", answer, times=math.inf)
        yield server.url
