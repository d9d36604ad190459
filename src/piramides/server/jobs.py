"""Running heavy jobs, such as PDFs and reviews, in other processes.

On a thread, a job would hold the interpreter's lock and slow every room, and could not be stopped.
"""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from piramides.processes import follow_the_parent
from piramides.rooms.errors import RefusedError
from piramides.server.fair_queue import FairQueue

T = TypeVar("T")

_NICENESS = 10
_SECONDS_TO_FINISH_IF_ABANDONED = 0.3
"""Stopping a job costs a new process, so a short one is left to finish."""


class JobPool:
    """The calls' `Jobs`. Its processes start with the first job."""

    def __init__(self, processes: int, seconds: float) -> None:
        spawn = multiprocessing.get_context("spawn")  # Forking a process with threads can deadlock.
        self._pool = ProcessPool(processes, initializer=_start_worker, context=spawn)
        self._queue = FairQueue(processes)
        self._seconds = seconds

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job in its client's turn. Cancelling this stops the job."""
        async with self._queue.slot():
            result = asyncio.wrap_future(self._pool.schedule(job, timeout=self._seconds))
            try:
                return await asyncio.shield(result)
            except (TimeoutError, ProcessExpired):
                raise RefusedError("job_failed") from None
            finally:
                await _stop(result)

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


async def _stop(result: asyncio.Future[T]) -> None:
    try:
        await asyncio.wait([result], timeout=_SECONDS_TO_FINISH_IF_ABANDONED)
    finally:
        if not result.cancel():
            result.exception()  # Marks it as seen, or asyncio would log an abandoned refusal.


def _start_worker() -> None:
    follow_the_parent()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
