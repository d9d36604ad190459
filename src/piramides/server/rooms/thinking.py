"""Where bots think: off the event loop, in a bounded pool."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from piramides import bots
from piramides.bots.kernel import loading
from piramides.rules import Move, SetupError, View

T = TypeVar("T")

_LEAST_SECONDS = 0.001

_log = logging.getLogger("piramides")


class Thinking:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._workers = min(4, max(1, (os.cpu_count() or 1) - 1))  # A core is left for the rooms.
        self._searchers = ThreadPoolExecutor(self._workers, "expert")
        self._searches = 0
        # Apart, so that neither a search nor the first compile holds up a simple bot.
        self._simple = ThreadPoolExecutor(1, "bot")

    async def move(self, level: str, view: View) -> Move:
        """With no seed, a bot's chance comes from the system and says nothing of the shuffle."""
        if level == "expert":
            try:
                return await self.search(lambda time: bots.create(level, seconds=time).choose(view))
            except SetupError as error:
                _log.warning("%s The normal bot plays in its place.", error)
                level = "normal"
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._simple, bots.create(level).choose, view)

    async def search(self, work: Callable[[float], T]) -> T:
        """The work is told its seconds: fewer if it has had to wait, or if others are waiting."""
        due = time.monotonic() + self._seconds

        def start() -> T:
            was_loaded = loading.is_loaded()
            loading.load()
            share = self._seconds * self._workers / max(self._workers, self._searches)
            seconds = min(share, due - time.monotonic()) if was_loaded else share
            return work(max(_LEAST_SECONDS, seconds))

        self._searches += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._searchers, start)
        finally:
            self._searches -= 1

    def stop(self) -> None:
        for pool in (self._searchers, self._simple):
            pool.shutdown(wait=False, cancel_futures=True)
