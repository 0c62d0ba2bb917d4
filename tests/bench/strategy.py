"""Times tenon.cloud.linear against builtin linear, in turn, on 50 hosts and 40 tasks."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HOSTS, TASKS = 50, 40
STRATEGIES = ("ansible.builtin.linear", "tenon.cloud.linear")


def write_play(folder: Path, percent_skipped: int) -> None:
    hosts = {f"host{number}": {"number": number} for number in range(HOSTS)}
    tasks = [
        {"debug": {"msg": "hello"}, "when": f"(number + {offset}) % 10 >= {percent_skipped // 10}"}
        for offset in range(TASKS)
    ]
    play = {"hosts": "all", "gather_facts": False, "connection": "local", "tasks": tasks}
    (folder / "hosts.json").write_text(json.dumps({"all": {"hosts": hosts}}))
    (folder / "play.json").write_text(json.dumps([play]))


def seconds(folder: Path, strategy: str) -> float:
    start = time.perf_counter()
    subprocess.run(
        ["ansible-playbook", "-i", "hosts.json", "play.json"],
        cwd=folder,
        env={**os.environ, "ANSIBLE_STRATEGY": strategy},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - start


def summary(times: list[float]) -> str:
    return f"{statistics.median(times):.1f} s ({min(times):.1f} to {max(times):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    print("| Skipped | Builtin linear | `tenon.cloud.linear` | Times faster |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        for percent in (90, 0):
            write_play(Path(temporary), percent)
            pairs = [[seconds(Path(temporary), name) for name in STRATEGIES] for _ in range(runs)]
            builtin, ours = ([pair[side] for pair in pairs] for side in (0, 1))
            ratio = statistics.median(builtin) / statistics.median(ours)
            print(
                f"| {percent}% | {summary(builtin)} | {summary(ours)} | {ratio:.2f} |", flush=True
            )


if __name__ == "__main__":
    main()
