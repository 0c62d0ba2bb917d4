"""Shows how the binary's own time and memory grow when its input is ten times larger.

Heat pauses a second for each independent resource that it creates or deletes, so a condition keeps
the stacks' resources switched off. An unchanged task compares inputs and lists no resources, so its
work is the same. The plan switches them all on. The Go package `plan` has benchmarks of plans for
existing ones.
"""

import contextlib
import ctypes
import json
import os
import statistics
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

RUNS = 7
PLAN_RUNS = 1  # Heat is slow to preview a large stack.
_PR_SET_CHILD_SUBREAPER = 36


@dataclass
class Cost:
    cpu_ms: float
    wall_ms: float
    peak_mib: float


Costs = dict[str, Cost]


@contextlib.contextmanager
def adopting_orphans() -> Iterator[None]:
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def tenon(module: str, args: Json, *flags: str) -> tuple[Json, Cost]:
    """Run a task that must succeed.

    A child's peak memory starts at its parent's. So a small shell starts the binary and leaves,
    and this process adopts it. The binary waits for its arguments, so it outlives the shell.
    """
    script = 'exec 3<&0; "$@" <&3 2>/dev/null & echo $! >&2'
    command = ["sh", "-c", script, "sh", "tenon", module, *flags, "-"]
    pipe = subprocess.PIPE
    start = time.perf_counter()
    with (
        adopting_orphans(),
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as shell,
    ):
        shell.wait()
        output, pid = shell.communicate(json.dumps(args).encode())
        _, status, usage = os.wait4(int(pid), 0)
    wall = time.perf_counter() - start
    if status != 0:
        raise RuntimeError(f"tenon {module} failed: {output.decode()}")
    cpu = usage.ru_utime + usage.ru_stime
    return json.loads(output), Cost(cpu * 1000, wall * 1000, usage.ru_maxrss / 1024)


def measure(
    module: str, args: Json, is_right: Callable[[Json], bool], *flags: str, runs: int = RUNS
) -> Cost:
    """Return the medians of some runs, each of which must give the right result."""
    costs = []
    for _ in range(runs):
        result, cost = tenon(module, args, *flags)
        if not is_right(result):
            raise RuntimeError(f"tenon {module} gave a wrong result: {json.dumps(result):.2000}")
        costs.append(cost)
    return Cost(
        statistics.median(cost.cpu_ms for cost in costs),
        statistics.median(cost.wall_ms for cost in costs),
        statistics.median(cost.peak_mib for cost in costs),
    )


def is_unchanged(result: Json) -> bool:
    return result["changed"] is False


def unique_name() -> str:
    return f"growth-{uuid.uuid4().hex[:12]}"


def write_template(path: Path, resources: Json) -> str:
    """Write a template whose resources exist only if its parameter `wanted` is true."""
    template = {
        "heat_template_version": "2018-08-31",
        "parameters": {"wanted": {"type": "boolean", "default": False}},
        "conditions": {"wanted": {"get_param": "wanted"}},
        "resources": {name: {**body, "condition": "wanted"} for name, body in resources.items()},
    }
    path.write_text(json.dumps(template, indent=2))
    return str(path)


def values(count: int) -> Json:
    return {
        f"value{number}": {"type": "OS::Heat::Value", "properties": {"value": f"text {number}"}}
        for number in range(count)
    }


@contextlib.contextmanager
def deployed(template: str) -> Iterator[Json]:
    """Keep a stack, and give the arguments that made it."""
    stack = {"name": unique_name(), "cloud": "lab"}
    args = {**stack, "template": template}
    try:
        tenon("heat_stack", args)
        yield args
    finally:
        tenon("heat_stack", {**stack, "state": "absent"})


def resources(folder: Path, count: int) -> Costs:
    def adds_all(result: Json) -> bool:
        return [step["action"] for step in result["plan"]["resources"]] == ["add"] * count

    with deployed(write_template(folder / "stack.yaml", values(count))) as args:
        change = {**args, "parameters": {"wanted": True}}
        return {
            "Resources, unchanged": measure("heat_stack", args, is_unchanged),
            "Resources, planning to add all": measure(
                "heat_stack", change, adds_all, "--check", "--diff", runs=PLAN_RUNS
            ),
        }


def nested_files(folder: Path, count: int) -> Costs:
    parts = {
        f"part{number}": {"type": write_template(folder / f"part{number}.yaml", values(10))}
        for number in range(count)
    }
    with deployed(write_template(folder / "stack.yaml", parts)) as args:
        return {"Nested files, unchanged": measure("heat_stack", args, is_unchanged)}


def kubectl(*args: str, stdin: str = "") -> None:
    subprocess.run(["kubectl", *args], input=stdin.encode(), stdout=subprocess.PIPE, check=True)


def secrets(_folder: Path, count: int) -> Costs:
    def lists_all(result: Json) -> bool:
        return len(result["module_results"]["results"][0]["items"]) == count

    namespace, data = unique_name(), {"password": "correct horse battery staple"}
    secret = {"apiVersion": "v1", "kind": "Secret", "stringData": data}
    items = [{**secret, "metadata": {"name": f"secret{number}"}} for number in range(count)]
    listing = json.dumps({"apiVersion": "v1", "kind": "List", "items": items})
    one = {"name": "secret0", "namespace": namespace, "data": data}
    every = {"namespace": namespace, "state": "list"}
    kubectl("create", "namespace", namespace)
    try:
        kubectl("create", "--namespace", namespace, "--validate=false", "-f-", stdin=listing)
        return {
            "Secrets, one unchanged": measure("oc_secret", one, is_unchanged),
            "Secrets, listing all": measure("oc_secret", every, lists_all),
        }
    finally:
        # With no controller manager, the namespace itself could not finish deleting.
        kubectl("delete", "--raw", f"/api/v1/namespaces/{namespace}/secrets")


def growth(small: float, large: float, digits: int = 0) -> str:
    return f"{small:,.{digits}f} to {large:,.{digits}f} ({large / small:.1f}x)"


def main() -> None:
    print("| Work | Input | CPU, ms | Peak memory, MiB | Wall time with the service's, ms |")
    print("|---|---|---|---|---|")
    for work, few, many in ((resources, 100, 1000), (nested_files, 10, 100), (secrets, 100, 1000)):
        with tempfile.TemporaryDirectory() as folder:
            smaller, larger = work(Path(folder), few), work(Path(folder), many)
        for title, small in smaller.items():
            large = larger[title]
            cells = [
                title,
                growth(few, many),
                growth(small.cpu_ms, large.cpu_ms, 1),
                growth(small.peak_mib, large.peak_mib, 1),
                growth(small.wall_ms, large.wall_ms),
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
