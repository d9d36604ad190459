"""The `piramides` command: one thin module for each of its commands."""

import sys
from collections.abc import Sequence

__all__ = ["main"]

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, and exit with its status.

    That is 0 on success, 1 for a bad file or set-up, 2 for bad arguments and 130 after Ctrl-C.
    """
    try:
        from piramides.cli.app import run  # Ctrl-C may come while the commands are being imported.

        sys.exit(run(arguments))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
