"""The threads on which bots think, so that the event loop never waits."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from piramides import bots
from piramides.bots import levels
from piramides.bots.coach import Hands
from piramides.bots.steps import finish
from piramides.rules import Move, View
from piramides.server.fair_queue import FairQueue

T = TypeVar("T")

_LEAST_SHARE = 0.1
"""Of the usual thinking time. Under more load than that, bots are late instead of weak."""


_NICENESS = 10


def _give_way() -> None:
    """Let moves go before this thread's searches. Only Linux can lower one thread alone."""
    if sys.platform == "linux":
        os.nice(_NICENESS)


class ThreadThinker:
    """The rooms' `Thinker`. A search does not hold the interpreter's lock."""

    def __init__(self, searchers: int, seconds: float) -> None:
        self._searchers, self._seconds = searchers, seconds
        self._search_pool = ThreadPoolExecutor(searchers, "search", _give_way)
        self._search_queue = FairQueue(searchers)
        # Apart, so that no search holds up a simple bot.
        self._simple_bot_pool = ThreadPoolExecutor(1, "bot")
        self._simple_bot_queue = FairQueue(1)

    async def check_level(self, level: str) -> None:
        await asyncio.to_thread(levels.check_available, level)

    async def move(self, level: str, view: View) -> Move:
        def choose(seconds: float) -> Move:
            return finish(levels.move_in_a_room(level, view, seconds))

        if levels.takes_a_budget(level):
            return await self.search(choose)
        async with self._simple_bot_queue.slot():
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._simple_bot_pool, choose, self._seconds)

    async def hint(self, view: View, open_hands: Hands | None) -> bots.Hint:
        return await self.search(lambda time: bots.hint(view, seconds=time, open_hands=open_hands))

    async def search(self, work: Callable[[float], T]) -> T:
        """Run a search in its client's turn, and tell it its seconds: fewer if others wait."""
        async with self._search_queue.slot():
            share = self._searchers / (self._searchers + self._search_queue.competitors())
            seconds = self._seconds * max(_LEAST_SHARE, share)
            return await asyncio.get_running_loop().run_in_executor(
                self._search_pool, work, seconds
            )

    def close(self) -> None:
        for pool in (self._search_pool, self._simple_bot_pool):
            pool.shutdown(wait=False, cancel_futures=True)
