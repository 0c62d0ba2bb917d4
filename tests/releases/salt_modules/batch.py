"""A Salt module that makes many calls in one salt-call, which is slow to start."""

import json
from pathlib import Path
from urllib.request import urlopen

from salt.exceptions import CommandExecutionError


def run(file, url):
    """Make each call in a JSON file, and post what it returns to the test before the next."""
    for name, (function, args, kwargs) in json.loads(Path(file).read_text()).items():
        try:
            result = __salt__[function](*args, **kwargs)  # noqa: F821
        except (CommandExecutionError, KeyError, TypeError) as error:
            result = {"failed": True, "msg": str(error)}
        urlopen(url, json.dumps({"call": name, "result": result}).encode()).close()
    return "done"
