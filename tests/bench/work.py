"""The stack and the secret that Tenon and its peers are all given."""

import base64
import shlex
import uuid

from measure import execute
from workspace import write

_TEMPLATE = """\
heat_template_version: 2018-08-31
parameters:
  greeting: {type: string, default: hello}
resources:
  token:
    type: OS::Heat::RandomString
  message:
    type: OS::Heat::Value
    properties:
      value: {get_param: greeting}
outputs:
  message:
    value: {get_attr: [message, value]}
"""
_DATA = {"username": "shop", "password": "bench-password-3c9e71"}

Arguments = dict[str, object]


def template() -> str:
    return str(write("files/stack.yaml", _TEMPLATE))


def stack(name: str, **more: object) -> Arguments:
    return {"name": name, "cloud": "lab", "template": template(), **more}


def new_stack() -> Arguments:
    return stack(f"bench-{uuid.uuid4().hex}")


def secret(name: str) -> Arguments:
    return {"name": name, "namespace": "default", "data": _DATA}


def secret_manifest(name: str) -> Arguments:
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": name, "namespace": "default"},
        "data": {key: base64.b64encode(text.encode()).decode() for key, text in _DATA.items()},
    }


def state(function: str, arguments: Arguments) -> Arguments:
    return {function: [{key: value} for key, value in arguments.items()]}


def command(module: str, arguments: Arguments) -> str:
    file = write(f"arguments/{uuid.uuid4().hex}.json", arguments)
    return shlex.join(["tenon", module, str(file)])


def deployed(arguments: Arguments, module: str = "heat_stack") -> Arguments:
    """Run a task outside any timing, and return its arguments."""
    execute(["sh", "-c", command(module, arguments)])
    return arguments
