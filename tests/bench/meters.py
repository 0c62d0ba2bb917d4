"""Running totals, taken from what the services themselves record."""

import re
import subprocess
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from measure import Meter
from workspace import LAB

PAUSE = "ms of polling pause"
LAG = "ms after Heat finished"

_HEAT_LOG = LAB / "logs/heat.log"
_ANSWER = " INFO access "
_ARRIVAL = " Processing request: "


def _lines(log: Path, pattern: str) -> list[str]:
    return [line for line in log.read_text().splitlines() if re.search(pattern, line)]


def _time(line: str) -> float:
    return datetime.fromisoformat(line[:23].replace(",", ".")).timestamp()


def line_count(log: Path, pattern: str = "") -> Meter:
    return lambda: len(_lines(log, pattern))


def kubernetes_requests() -> float:
    """Requests for secrets or for discovery. The server sends itself many of other kinds."""
    metrics = subprocess.check_output(["kubectl", "get", "--raw", "/metrics"], text=True)
    wanted = r'resource="secrets"|resource="",scope="",subresource="/?(api|version|openapi)'
    return sum(
        float(line.split()[-1])
        for line in metrics.splitlines()
        if line.startswith("apiserver_request_total{")
        and re.search(wanted, line)
        and 'verb="WATCH"' not in line
    )


def polling_pause() -> float:
    """The time between Heat's answer to a request for events and the next such request."""
    return sum(
        (_time(second) - _time(first)) * 1000
        for first, second in pairwise(_lines(_HEAT_LOG, f"{_ANSWER}|{_ARRIVAL}"))
        if _ANSWER in first and "/events" in first and _ARRIVAL in second and "/events" in second
    )


def lag(ansible_log: Path) -> Meter:
    """The time between Heat's finishing a stack and Ansible's reporting the task."""

    def total() -> float:
        finishes = [_time(line) for line in _lines(_HEAT_LOG, "Stack CREATE COMPLETE")]
        reports = [_time(line) for line in _lines(ansible_log, r"changed: \[")]
        return sum(
            (report - max(finish for finish in finishes if finish <= report)) * 1000
            for report in reports
        )

    return total


OPENSTACK: dict[str, Meter] = {
    "Keystone": line_count(LAB / "logs/keystone.log", _ANSWER),
    "Heat": line_count(_HEAT_LOG, _ANSWER),
}
POLLING: dict[str, Meter] = {**OPENSTACK, PAUSE: polling_pause}
CLOUD: dict[str, Meter] = {
    name: line_count(LAB / f"logs/{name.lower()}.log", _ANSWER)
    for name in ("Nova", "Neutron", "Cinder", "Glance")
}
KUBERNETES: dict[str, Meter] = {"Kubernetes": kubernetes_requests}
