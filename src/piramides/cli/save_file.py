"""A saved game's file, which has one writer."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from piramides.formats import Record, save_record
from piramides.rules import GameError


class SaveFile:
    """Writes a record, but never over a version of the file that it has not seen."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = self._contents()

    def write(self, record: Record) -> None:
        # The lock does not stop an editor, or a folder that is synced with another computer.
        if self._contents() not in (self._known, None):
            raise GameError("save_changed", file=self.path)
        save_record(record, self.path)
        self._known = self._contents()

    def _contents(self) -> bytes | None:
        return self.path.read_bytes() if self.path.is_file() else None


@contextmanager
def claimed(path: Path) -> Iterator[SaveFile]:
    """Keep other terminals from the file for the block, or refuse if one has it."""
    target = path.resolve()
    lock = target.with_name(f".{target.name}.lock")
    with ExitStack() as held:
        # Where no lock can be made, no save can be either, and saving says why.
        with suppress(OSError):
            try:
                if target.parent.is_dir():
                    held.enter_context(FileLock(lock, timeout=0))
                    held.callback(_remove, lock)
            except Timeout:
                raise GameError("save_in_use", file=path) from None
        yield SaveFile(path)


def _remove(lock: Path) -> None:
    with suppress(OSError):  # Windows cannot remove an open file, but `FileLock` then does.
        lock.unlink()
