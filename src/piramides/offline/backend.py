"""Putting the backend together. A worker has one thread, so everything takes turns on it."""

import asyncio
import random
from collections.abc import Callable
from typing import TypeVar

from piramides import bots
from piramides.app import results
from piramides.app.backend import Backend
from piramides.bots import levels
from piramides.bots.budget import Budget
from piramides.bots.coach import Hands, hint_in_steps
from piramides.bots.steps import Steps
from piramides.rooms.dependencies import Clock, Store
from piramides.rooms.errors import RefusedError
from piramides.rooms.service import RoomService
from piramides.rooms.timing import Timing
from piramides.rules import Move, View

T = TypeVar("T")

_SECONDS_BETWEEN_PAUSES = 0.015


def create_backend(store: Store) -> Backend:
    timing = Timing()
    rooms = RoomService(store, _Thinker(timing.thinking), Clock(), random.SystemRandom(), timing)
    return Backend(rooms, _Jobs(), _NoNetwork(), can_print=False)


class _Thinker:
    """The rooms' `Thinker`. A search pauses often, so that other calls are answered meanwhile."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    async def check_level(self, level: str) -> None:
        levels.check_available(level)

    async def move(self, level: str, view: View) -> Move:
        return await _finish_with_pauses(levels.move_in_a_room(level, view, self._seconds))

    async def hint(self, view: View, open_hands: Hands | None) -> bots.Hint:
        return await _finish_with_pauses(hint_in_steps(view, Budget(self._seconds), open_hands))


async def _finish_with_pauses(steps: Steps[T]) -> T:
    """Run the steps, giving the event loop a turn now and then, and return their result."""
    loop = asyncio.get_running_loop()
    try:
        while True:
            # Pyodide's `sleep(0)` posts messages that pile up ahead of the page's. A timer does
            # not, and one that is set beforehand has run out by the pause, so no time is lost.
            timer, until = asyncio.Event(), loop.time() + _SECONDS_BETWEEN_PAUSES
            loop.call_at(until, timer.set)
            next(steps)
            while loop.time() < until:
                next(steps)
            await timer.wait()
    except StopIteration as end:
        result: T = end.value
        return result


class _Jobs:
    async def run(self, job: Callable[[], T]) -> T:
        await asyncio.sleep(0)  # A review is many jobs, and the page is heard between them.
        return job()


class _NoNetwork:
    def describe(self, is_owner: bool) -> results.Network:
        return results.Network(urls=[], can_switch=False)

    async def switch(self, is_open: bool, is_owner: bool) -> results.Network:
        raise RefusedError("needs_installed_edition")

    switch_tunnel = switch
