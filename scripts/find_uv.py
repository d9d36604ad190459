"""Print the path of uv, after fetching it into the checkout if this machine has none."""

from __future__ import annotations  # An old Python must get as far as the message below.

import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
OLDEST_PYTHON = (3, 11)
REQUIREMENT = "uv==0.13.15"


def installed() -> str | None:
    return shutil.which("uv") or shutil.which("uv", path=TOOLS / "bin")


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0


def fetch() -> None:
    """A Python may come with venv but no pip, or with pip but no venv."""
    print(f"Fetching uv into {TOOLS}", file=sys.stderr)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", REQUIREMENT]
    if succeeds(sys.executable, "-m", "venv", TOOLS):
        succeeds(TOOLS / "bin" / "python", *install)
    else:
        shutil.rmtree(TOOLS, ignore_errors=True)
        succeeds(sys.executable, *install, "--target", TOOLS)


if __name__ == "__main__":
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(
            f"Pirámides needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
            "Install one from python.org, then run, for example: make play PYTHON=python3.13"
        )
    if not installed():
        fetch()
    if not installed():
        sys.exit(
            "Could not fetch uv. Check the internet connection. On Debian or Ubuntu, Python's\n"
            "installer is a separate package: sudo apt install python3-venv"
        )
    print(installed())
