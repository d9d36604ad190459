"""Saving a terminal game, with fallbacks for when a file cannot be written."""

import os
import secrets
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from piramides.cli.failures import explain
from piramides.cli.folders import data_folder
from piramides.cli.save_file import SaveFile, claimed
from piramides.cli.seats import own_bots
from piramides.formats import Record
from piramides.rules import GameError
from piramides.terminal import Screen


class Saver:
    """Saves a game to the chosen file, or to the data folder if there is none or it fails."""

    def __init__(self, file: SaveFile | None, screen: Screen, held: ExitStack) -> None:
        """`held` keeps the claim on any file that this makes."""
        self._file, self._screen, self._held = file, screen, held
        self._fallback: SaveFile | None = None
        self._reported: set[str] = set()
        self._announced: set[Path] = set()
        self._saved_at: Path | None = None

    def save(self, record: Record) -> None:
        """Write the record to the first file that works. Each failure is reported once."""
        self._saved_at = None
        for chosen in dict.fromkeys((self._file, None)):
            try:
                file = chosen or self._open_fallback()
                file.write(record)
                if self._reported and file.path not in self._announced:
                    self._announced.add(file.path)
                    self._screen.say("terminal.saving_to", file=file.path)
                self._saved_at = file.path
                return
            except (OSError, GameError) as error:
                if (cause := explain(error, self._screen.words)) not in self._reported:
                    self._reported.add(cause)
                    self._screen.say("terminal.save_failed", "bold", cause=cause)

    def _open_fallback(self) -> SaveFile:
        if self._fallback is None:
            folder = data_folder() / "games"
            folder.mkdir(parents=True, exist_ok=True)
            stamp = f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(2)}"
            self._fallback = self._held.enter_context(claimed(folder / f"{stamp}.json"))
        return self._fallback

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
            own = (f"bot:{level}" for level in own_bots(record.players))
            command = _shell_command("play", "--resume", str(self._saved_at), *own)
            self._screen.show_unwrapped(command)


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
