"""Self-signed certificates, each with its RSA key beside it."""

from pathlib import Path

from environments import PROGRAMS, run_step

OPENSSL = PROGRAMS.bin / "openssl"


def self_sign(certificate: Path, subject: str, extension: str) -> None:
    if certificate.exists():
        return
    certificate.parent.mkdir(parents=True, exist_ok=True)
    command: list[str | Path] = [OPENSSL, "req", "-x509", "-days", "3650"]
    command += ["-config", PROGRAMS.path / "ssl" / "openssl.cnf"]
    command += ["-newkey", "rsa:2048", "-noenc", "-subj", subject, "-addext", extension]
    command += ["-keyout", certificate.with_suffix(".key"), "-out", certificate]
    run_step(f"sign-{certificate.stem}", command)
