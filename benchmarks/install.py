"""Measure a fresh install of the last commit: its size, and the wait for the first move."""

import argparse
import os
import subprocess
import tempfile
import time

from benchmarks import revisions
from benchmarks.revisions import CHECKOUT, Revision, uv

FIRST_MOVE = "from piramides import Game, bots; bots.create('expert').choose(Game.new().view(0))"
PLATFORMS = (
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-manylinux_2_28",
)


def report(revision: Revision) -> None:
    size = sum(path.lstat().st_size for path in revision.environment.rglob("*"))
    no_cache = os.environ | {"XDG_CACHE_HOME": str(revision.environment / "cache")}
    began = time.perf_counter()
    subprocess.run(revision.command("-c", FIRST_MOVE), env=no_cache, check=True)
    wait = time.perf_counter() - began
    print(f"{revision.name}: {size / 1e6:.0f} MB, and the expert's first move after {wait:.2f} s")


def check_for_wheels(platform: str) -> None:
    options = ["--python-platform", platform, "--only-binary", ":all:", "--dry-run"]
    options += ["--no-binary", "http-ece"]  # It is one file of Python, and has no wheel.
    wanted = ["-r", str(CHECKOUT / "pyproject.toml"), "-c", str(CHECKOUT / "requirements.txt")]
    with tempfile.TemporaryDirectory() as folder:
        uv("pip", "install", "--target", folder, *options, *wanted)
    print(f"{platform}: needs no compiler")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    revisions.add_option(parser)
    for name in filter(None, ["HEAD", parser.parse_args().against]):
        with revisions.installed(name) as revision:
            report(revision)
    for platform in PLATFORMS:
        check_for_wheels(platform)


if __name__ == "__main__":
    main()
