"""The lab's programs from conda-forge."""

import sys

from environments import RATTLER, REQUIREMENTS, run_step
from layout import LAB, SOURCE, read, write

PINS = REQUIREMENTS / "programs.txt"
_FOLDER = LAB / "programs"
BIN = _FOLDER / "bin"


def install() -> None:
    stamp = _FOLDER / "installed-from"
    sources = f"{_FOLDER}\n{read(PINS)}"
    if read(stamp) == sources:
        return
    print("lab: installing programs", file=sys.stderr)
    packages = [line for line in read(PINS).splitlines() if line and not line.startswith("#")]
    installer = [RATTLER.python, SOURCE / "install_conda.py"]
    run_step("install-programs", [*installer, _FOLDER, LAB / "conda-cache", *packages])
    write(stamp, sources)
