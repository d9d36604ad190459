"""Saving a terminal game, with fallbacks for when a file cannot be written."""

import os
import secrets
import shlex
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

from piramides.cli.failures import explain
from piramides.cli.folders import data_folder
from piramides.formats import Record, save_record
from piramides.terminal import Screen


class Saver:
    """Saves a game to the chosen file, or to the data folder if there is none or it fails."""

    def __init__(self, path: Path | None, screen: Screen) -> None:
        self._screen = screen
        stamp = f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}"
        self._fallback_path = data_folder() / "games" / f"{stamp}.json"
        self._path = path or self._fallback_path
        self._failed_paths: set[Path] = set()
        self._saved_at: Path | None = None

    def save(self, record: Record) -> None:
        """Write the record to the first path that works. Each failing path is reported once."""
        self._saved_at = None
        for path in dict.fromkeys((self._path, self._fallback_path)):
            try:
                if path == self._fallback_path:
                    path.parent.mkdir(parents=True, exist_ok=True)
                save_record(record, path)
            except OSError as error:
                if path not in self._failed_paths:
                    self._failed_paths.add(path)
                    cause = explain(error, self._screen.words)
                    self._screen.say("terminal.save_failed", "bold", cause=cause)
            else:
                self._saved_at = path
                return

    def show_next_command(self, record: Record) -> None:
        """Show the command that resumes or reviews the game, or the record if it is unsaved."""
        if self._saved_at is None:
            # The last resort: the record on screen can still be copied into a file.
            self._screen.say("terminal.not_saved", "bold")
            print(record.to_json())
        elif record.game.outcome:
            self._screen.say("terminal.saved_over")
            self._screen.show_unwrapped(_shell_command("replay", "--review", str(self._saved_at)))
        else:
            self._screen.say("terminal.saved")
            self._screen.show_unwrapped(_shell_command("play", "--resume", str(self._saved_at)))


def _shell_command(*arguments: str) -> str:
    """Return a command line to paste, which works even if `piramides` is not on the PATH."""
    script = Path(sys.argv[0])
    if shutil.which("piramides"):
        program = ["piramides"]
    else:
        program = (
            [str(script)] if script.stem == "piramides" else [sys.executable, "-m", "piramides"]
        )
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return "  " + join([*program, *arguments])
