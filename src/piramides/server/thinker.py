"""The threads on which bots think and slow jobs run, so that the event loop never waits."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from piramides import bots
from piramides.bots import coach, expert, review
from piramides.bots.kernel import loading
from piramides.rules import Game, Move, SetupError, View

T = TypeVar("T")

_LEAST_SECONDS = 0.001

_log = logging.getLogger("piramides")


class Workers:
    """The rooms' `Thinker` and the calls' `Workers`, on bounded pools of threads."""

    def __init__(self, thinking_seconds: float) -> None:
        self._seconds = thinking_seconds
        self._searchers = min(4, max(1, (os.cpu_count() or 1) - 1))  # A core is left for the rooms.
        self._search_pool = ThreadPoolExecutor(self._searchers, "expert")
        self._searches = 0
        # Apart, so that neither a search nor the first compile holds up a simple bot.
        self._simple_bot_pool = ThreadPoolExecutor(1, "bot")
        # One job at a time, since each holds the interpreter's lock and so slows every room.
        self._job_pool = ThreadPoolExecutor(1, "job")

    async def check_level(self, level: str) -> None:
        if level == "expert":
            await asyncio.to_thread(expert.check_available)

    async def move(self, level: str, view: View) -> Move:
        """Choose a move. The bot has no seed, so its choices say nothing about the shuffle."""
        if level == "expert":
            try:
                return await self.search(lambda time: bots.create(level, seconds=time).choose(view))
            except SetupError as error:
                _log.warning("%s The normal bot plays in its place.", error)
                level = "normal"
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._simple_bot_pool, bots.create(level).choose, view)

    async def hint(self, view: View) -> coach.Hint:
        return await self.search(lambda seconds: coach.hint(view, seconds=seconds))

    async def judge(self, game: Game, played: Move | None) -> review.TurnReview:
        return await self.search(lambda _: review.judge(game, played))

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._job_pool, job)

    async def search(self, work: Callable[[float], T]) -> T:
        """Run a search, and tell it its seconds: fewer if it has waited, or if others wait."""
        due = time.monotonic() + self._seconds

        def start() -> T:
            was_loaded = loading.is_loaded()
            loading.load()
            share = self._seconds * self._searchers / max(self._searchers, self._searches)
            seconds = min(share, due - time.monotonic()) if was_loaded else share
            return work(max(_LEAST_SECONDS, seconds))

        self._searches += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._search_pool, start)
        finally:
            self._searches -= 1

    def stop(self) -> None:
        for pool in (self._search_pool, self._simple_bot_pool, self._job_pool):
            pool.shutdown(wait=False, cancel_futures=True)
