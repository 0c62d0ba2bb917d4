"""`make dist`: the collection, the wheels, the bare programs and their checksums, in dist/."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import collection
import program

PLATFORMS = ("linux-amd64", "linux-arm64", "darwin-arm64")
DIST = program.ROOT / "dist"
TOOLS = Path(sys.executable).parent


def main() -> None:
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    binaries = [program.build(platform) for platform in PLATFORMS]
    version = _build_collection(binaries)
    for platform, binary in zip(PLATFORMS, binaries, strict=True):
        _build_wheel(platform)
        shutil.copy(binary, DIST / f"tenon-{version}-{platform}")

    sums = "".join(f"{program.digest(file)}  {file.name}\n" for file in sorted(DIST.iterdir()))
    (DIST / "SHA256SUMS").write_text(sums)
    print(sums, end="")


def _build_collection(binaries: list[Path]) -> str:
    """Return the version that was built."""
    with TemporaryDirectory() as scratch:
        staged = Path(scratch, "collection")
        collection.stage(staged, binaries)
        _run([TOOLS / "ansible-galaxy", "collection", "build", staged, "--output-path", DIST])
    (tarball,) = DIST.glob("*.tar.gz")
    return tarball.name.removeprefix("tenon-cloud-").removesuffix(".tar.gz")


def _build_wheel(platform: str) -> None:
    command: list[str | Path] = [TOOLS / "hatchling", "build", "--target=wheel", "-d", DIST]
    _run(command, program.environ_for(platform))


def _run(command: list[str | Path], env: dict[str, str] | None = None) -> None:
    # The command gets pipes, since Ansible refuses a terminal that is in non-blocking mode.
    done = subprocess.run(
        command, cwd=program.ROOT, env=env, input="", capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
