"""Compare fresh installs of the last commit and of the first release: size, and the first move."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.first_release import CHECKOUT, COMMIT, install, uv

FIRST_MOVE = "from piramides import Game, bots; bots.create('expert').choose(Game.new().view(0))"
PLATFORMS = (
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-manylinux_2_28",
)


def megabytes_and_seconds(folder: Path, commit: str) -> tuple[float, float]:
    python = install(folder, commit)
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    no_cache = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    began = time.perf_counter()
    subprocess.run([python, "-I", "-c", FIRST_MOVE], env=no_cache, check=True)
    return size / 1e6, time.perf_counter() - began


def main() -> None:
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=CHECKOUT, text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        size, wait = megabytes_and_seconds(Path(folder, "new"), head)
        old_size, old_wait = megabytes_and_seconds(Path(folder, "old"), COMMIT)
        print(f"Size: {size:.0f} MB against {old_size:.0f} ({size / old_size:.0%}). Target: 65%")
        part = f"1/{old_wait / wait:.0f}"
        print(f"First move: {wait:.2f} s against {old_wait:.1f} ({part}). Target: 1/6")
        for platform in PLATFORMS:
            options = ["--python-platform", platform, "--only-binary", ":all:", "--dry-run"]
            wanted = [
                "-r",
                str(CHECKOUT / "pyproject.toml"),
                "-c",
                str(CHECKOUT / "requirements.txt"),
            ]
            uv("pip", "install", "--target", Path(folder, platform), *options, *wanted)
            print(f"{platform}: resolves from wheels alone")


if __name__ == "__main__":
    main()
