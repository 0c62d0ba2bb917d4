"""The lab's programs from conda-forge."""

from environments import REQUIREMENTS, install_conda
from layout import LAB, read

PINS = REQUIREMENTS / "programs.txt"
_FOLDER = LAB / "programs"
BIN = _FOLDER / "bin"
OPENSSL_CONFIG = _FOLDER / "ssl" / "openssl.cnf"


def install() -> None:
    packages = [line for line in read(PINS).splitlines() if line and not line.startswith("#")]
    install_conda(_FOLDER, packages)
