"""How much may be stored: by each client in a day, and in all."""

import asyncio
import logging
import math
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from piramides.formats.files import MEGABYTE
from piramides.rooms.dependencies import AnyEvent
from piramides.rooms.errors import RefusedError
from piramides.server.fair_queue import CLIENT
from piramides.server.rate_limits import DAY, RateLimit
from piramides.server.settings import Limits

_SECONDS_BETWEEN_COUNTS = 5
"""Counting reads a row for each room. Meanwhile, only other servers' writes are missed."""
_FREE_BYTES_KEPT = 100 * MEGABYTE
_SHARE_OF_A_SMALL_DISK_KEPT = 0.2
_RESERVE_BYTES = 8 * MEGABYTE
"""Deleting a room first writes its pages to SQLite's log. This is enough for the longest room."""

_log = logging.getLogger("piramides")


class Space:
    """Refuses new games well before it has to refuse a move."""

    def __init__(self, limits: Limits, count: Callable[[], Awaitable[int]], file: Path | None):
        self.used, self.bound = 0, limits.stored_bytes
        self._ceiling = self.bound + limits.bytes_for_running_games
        self._count, self._counted_at = count, -math.inf
        self._counting = asyncio.Lock()
        self._file = file
        self._new_games = RateLimit(limits.new_game_bytes_per_day, DAY)
        self._changes = RateLimit(limits.change_bytes_per_day, DAY)
        self._has_warned = False

    async def take(self, event: AnyEvent, size: int) -> None:
        """Count an event of this many bytes against the current client and the total, or refuse."""
        if event.type in ("created", "gathered"):
            await self._check_room_for_a_game(size)
            self._new_games.take(CLIENT.get(), size)
        elif event.type not in ("stopped", "names_erased", "disbanded"):
            if self.used > self._ceiling and await self.recount() > self._ceiling:
                raise RefusedError("server_out_of_space")
            self._changes.take(CLIENT.get(), size)
        self.used += size

    async def recount(self) -> int:
        async with self._counting:
            if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
                self.used = await self._count()
                self._counted_at = time.monotonic()
        return self.used

    async def _check_room_for_a_game(self, size: int) -> None:
        if await self.recount() + size > self.bound:
            cause = f"the rooms take {self.used / MEGABYTE:.0f} MB, which is all of --max-megabytes"
        elif self._file and _is_nearly_full(self._file.parent):
            cause = f"the disk of {self._file} is nearly full"
        else:
            self._has_warned = False
            return
        if not self._has_warned:
            self._has_warned = True
            _log.warning(
                "New games are refused: %s. Give them more space, or set --retention-days.", cause
            )
        raise RefusedError("server_full")


class Reserve:
    """A file that holds space beside a SQLite database, for deleting rooms on a full disk."""

    def __init__(self, database: Path) -> None:
        self._file = Path(f"{database}.reserve")

    def refill(self) -> None:
        with suppress(OSError), self._file.open("ab") as file:
            file.write(bytes(max(0, _RESERVE_BYTES - file.tell())))

    def release(self) -> None:
        self._file.unlink(missing_ok=True)


def _is_nearly_full(folder: Path) -> bool:
    disk = shutil.disk_usage(folder)
    return disk.free < min(_FREE_BYTES_KEPT, disk.total * _SHARE_OF_A_SMALL_DISK_KEPT)
