"""Compares Tenon with its peers in one lab, and prints Markdown. See docs/lab.md."""

import argparse
import os
import sys
from collections.abc import Callable
from importlib.metadata import version

import chart
import growth
import report
import sections
import workspace
from cluster import cluster
from drift import drift
from environments import environments
from lint import lint
from measure import Failure
from network import network
from plans import plans, realistic
from strategy import strategy

# Each with its default number of runs. The strategy's runs are long, and the binary's short.
SECTIONS: dict[str, tuple[Callable[[int], report.Section], int]] = {
    "stack": (sections.stack, 5),
    "secret": (sections.secret, 5),
    "create": (sections.create, 3),
    "ssh": (sections.ssh, 3),
    "binary": (sections.binary, 7),
    "salt": (sections.salt, 5),
    "strategy": (strategy, 2),
    "cluster": (cluster, 7),
    "environments": (environments, 1),
    "plans": (plans, 2),
    # The rest start Nova, whose background work would slow the others.
    "lint": (lint, 5),
    "network": (network, 3),
    "realistic": (realistic, 3),
    "drift": (drift, 2),
}
NAMES = [*SECTIONS, "growth"]


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python tests/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(NAMES)}; all by default")
    parser.add_argument("--runs", type=int, help="how often to time each case")
    parser.add_argument("--chart", action="store_true", help="then draw docs/performance.svg")
    parser.add_argument("--redraw", action="store_true", help="only draw, from the last results")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(NAMES):
        parser.error(f"no section {', '.join(sorted(unknown))}; choose from {', '.join(NAMES)}")
    if arguments.runs is not None and arguments.runs < 1:
        parser.error("--runs must be 1 or more")
    return arguments


def compare(names: list[str], runs: int | None) -> None:
    workspace.enter()
    packages = ("ansible-core", "salt", "openstacksdk", "kubernetes", "mitogen")
    versions = ", ".join(f"{package} {version(package)}" for package in packages)
    print(f"{os.cpu_count()} cores; bcrypt cost {workspace.bcrypt_rounds()}; {versions}.")
    print("Medians, less the empty run. Peak memory is that of the run's largest process.")
    done = []
    for name, (measure, default_runs) in SECTIONS.items():
        if name in names:
            print(f"bench: {name}", file=sys.stderr)
            done.append(measure(runs or default_runs))
            report.print_section(done[-1])
            report.save(name, done[-1])
    if done:
        report.print_goals(done)
    # Last, because its large stacks would slow the others.
    if "growth" in names:
        print("\n## Growth\n", flush=True)
        growth.main()


def main() -> None:
    arguments = _parse_arguments()
    try:
        if not arguments.redraw:
            compare(arguments.sections or NAMES, arguments.runs)
        if arguments.chart or arguments.redraw:
            chart.draw()
    except (Failure, OSError) as error:
        sys.exit(f"bench: {error}")


if __name__ == "__main__":
    main()
