"""A Salt module that makes many calls in one salt-call, which is slow to start."""

import json
from pathlib import Path
from urllib.request import urlopen

import salt.loader
from salt.exceptions import CommandExecutionError
from salt.utils.args import get_function_argspec


def run(file, url):
    """Make each call in a JSON file, and post what it returns to the test before the next."""
    for name, (function, args, kwargs) in json.loads(Path(file).read_text()).items():
        try:
            result = __salt__[function](*args, **kwargs)  # noqa: F821
        except (CommandExecutionError, KeyError, TypeError) as error:
            result = {"failed": True, "msg": str(error)}
        urlopen(url, json.dumps({"call": name, "result": result}).encode()).close()
    return "done"


def describe(kind, module):
    """Describe the functions of one module. Salt's sys.doc would load all of its modules."""
    loader = __salt__.value()  # noqa: F821
    if kind == "states":
        loader = salt.loader.states(__opts__, loader, {}, {})  # noqa: F821
    getattr(loader, module)
    return {
        name: {"args": get_function_argspec(function).args, "doc": function.__doc__}
        for name, function in loader._dict.items()
        if name.startswith(f"{module}.")
    }
