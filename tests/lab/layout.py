"""Where things are, and what every part of the lab shares."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
ROOT = SOURCE.parent.parent
LAB = ROOT / ".lab"
# A named lab shares what is installed, and has its own services and client files.
NAME = os.environ.get("LAB_NAME", "")
INSTANCE = LAB / NAME
LOGS = INSTANCE / "logs"
STATE = INSTANCE / "state"

HOST = "127.0.0.1"

_MACHINE_PREFIXES = ("OS_", "ANSIBLE_", "SALT_", "KUBE", "ETCD_")
_MACHINE_NAMES = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_OPENSHIFT_KUBECONFIG = Path("/etc/origin/master/admin.kubeconfig")


class LabError(Exception):
    """A failure that the user can act on, shown without a traceback."""

    @classmethod
    def from_log(cls, problem: str, log: Path) -> "LabError":
        last_lines = "\n".join(log.read_text(errors="replace").splitlines()[-10:])
        return cls(f"{problem}. Read {log}, which ends:\n{last_lines}")


def isolated_environ() -> dict[str, str]:
    """This process's variables, less those that lead to the machine's clouds or proxies."""
    return {name: value for name, value in os.environ.items() if not _is_machine_setting(name)}


def refuse_machine_cluster() -> None:
    if _OPENSHIFT_KUBECONFIG.exists():
        raise LabError(
            f"tasks would use the cluster in {_OPENSHIFT_KUBECONFIG}, which comes before "
            "KUBECONFIG; run the lab on a machine without that file"
        )


def _is_machine_setting(name: str) -> bool:
    return (
        name.startswith(_MACHINE_PREFIXES)
        or name in _MACHINE_NAMES
        or name.lower().endswith("_proxy")
    )


@contextmanager
def exclusively(job: str) -> Iterator[None]:
    """Wait until no other command is doing this job in the checkout."""
    LAB.mkdir(exist_ok=True)
    with (LAB / f"{job}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def read(path: Path) -> str:
    """The file's text, or nothing if it does not exist."""
    return path.read_text(encoding="utf-8") if path.exists() else ""


def write(path: Path, text: str) -> None:
    """Replace the file in one step, because tests may be reading it."""
    if path.exists() and read(path) == text:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
