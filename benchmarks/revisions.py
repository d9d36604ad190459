"""Running any git revision beside this checkout, for the benchmarks that compare."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Revision:
    """A revision, installed with its own pins."""

    name: str
    environment: Path

    def command(self, *arguments: str) -> list[str]:
        """Return a command line for its Python, in which `piramides` is that revision's.

        `benchmarks` comes from the current folder, so both sides are measured by the same code.
        """
        # Without -E, a PYTHONPATH could put this checkout's package first.
        return [str(self.environment / "bin" / "python"), "-E", *arguments]


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--against", metavar="REVISION", help="a git revision to compare with")


def uv(*arguments: str | Path) -> None:
    program = subprocess.check_output([sys.executable, CHECKOUT / "scripts/find_uv.py"], text=True)
    subprocess.run([program.strip(), "--quiet", *arguments], check=True)


def check_out(revision: str, folder: Path, repository: Path = CHECKOUT) -> None:
    """Write a revision's files into a new folder, leaving the repository as it is."""
    archive = subprocess.run(["git", "archive", revision], cwd=repository, capture_output=True)
    if archive.returncode:
        sys.exit(f"Cannot check out {revision}: {archive.stderr.decode().strip()}")
    folder.mkdir()
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)


@contextmanager
def installed(revision: str) -> Iterator[Revision]:
    """Make a plain install of a revision in a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        source, environment = Path(folder, "source"), Path(folder, "venv")
        check_out(revision, source)
        uv("venv", "--python", sys.executable, environment)
        uv("pip", "install", "--python", environment, "-c", source / "requirements.txt", source)
        yield Revision(revision, environment)
