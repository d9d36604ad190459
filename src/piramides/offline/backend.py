"""Putting the backend together. A worker has one thread, so everything takes turns on it."""

import asyncio
import random
from collections.abc import Callable
from typing import TypeVar

from piramides import bots
from piramides.app import results
from piramides.app.backend import Backend
from piramides.bots import levels
from piramides.bots.coach import Hands
from piramides.rooms.dependencies import Clock, Store
from piramides.rooms.errors import RefusedError
from piramides.rooms.service import RoomService
from piramides.rooms.timing import Timing
from piramides.rules import Move, View

T = TypeVar("T")


def create_backend(store: Store) -> Backend:
    timing = Timing()
    rooms = RoomService(store, _Thinker(timing.thinking), Clock(), random.SystemRandom(), timing)
    return Backend(rooms, _Jobs(), _NoNetwork(), can_print=False)


class _Thinker:
    """A search cannot be interrupted here, so each is bounded by time or by its playouts."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    async def check_level(self, level: str) -> None:
        levels.check_available(level)

    async def move(self, level: str, view: View) -> Move:
        seconds = self._seconds if levels.takes_a_budget(level) else None
        return bots.create(level, seconds=seconds).choose(view)

    async def hint(self, view: View, open_hands: Hands | None) -> bots.Hint:
        return bots.hint(view, seconds=self._seconds, open_hands=open_hands)


class _Jobs:
    async def run(self, job: Callable[[], T]) -> T:
        await asyncio.sleep(0)  # A review is many jobs, and the page is heard between them.
        return job()


class _NoNetwork:
    def describe(self, is_local: bool) -> results.Network:
        return results.Network(urls=[], can_switch=False)

    async def switch(self, is_open: bool, is_local: bool) -> results.Network:
        raise RefusedError("needs_installed_edition")

    async def qr_code(self, text: str) -> list[str]:
        raise RefusedError("needs_installed_edition")
