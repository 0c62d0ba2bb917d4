"""Install packages from conda-forge: install_conda.py FOLDER CACHE PACKAGE..."""

import asyncio
import os
import sys
from pathlib import Path

import rattler  # type: ignore[import-not-found]  # It is in an environment of its own.


async def install(folder: str, cache: str, *packages: str) -> None:
    records = await rattler.solve(
        [os.environ.get("LAB_CONDA_CHANNEL", "conda-forge")],
        packages,
        gateway=rattler.Gateway(cache_dir=Path(cache, "index")),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records,
        folder,
        cache_dir=Path(cache),
        show_progress=False,
        # The path that is patched into programs has room for only 255 bytes. These programs find
        # their libraries beside themselves, so they do without it.
        alternative_target_prefix="/nonexistent",
    )


if __name__ == "__main__":
    asyncio.run(install(*sys.argv[1:]))
    # Rattler's threads can crash the interpreter while it shuts down.
    os._exit(0)
