"""Slow work that is no part of a game: replays, deck files and printing."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# One at a time, since each holds the interpreter and so slows every room.
_worker = ThreadPoolExecutor(1, "job")


async def in_turn(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_worker, work)
