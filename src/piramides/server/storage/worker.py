"""The one thread that uses the database, so that the event loop never waits for it."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from piramides.rooms.errors import ConflictError, RefusedError
from piramides.server.storage.database import Database
from piramides.server.storage.engines import reason

T = TypeVar("T")

_SECONDS_TO_FINISH = 2
_SECONDS_BETWEEN_LIKE_FAULTS = 60
"""Every page retries every second, so a fault that lasts would flood the log."""

_log = logging.getLogger("piramides")


# By hand, since an executor's two futures and a timeout make a move noticeably dearer.
class Worker:
    def __init__(self, database: Database, seconds: float) -> None:
        """Any work that takes over `seconds` fails."""
        self.is_cut_off = False
        """While it is, all work fails at once, so that callers can turn to another server."""
        self.faults = 0
        self._database, self._seconds = database, seconds
        self._driver = database.engine.dialect.loaded_dbapi
        self._queue = SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]()
        self._awaited: set[asyncio.Future[Any]] = set()
        self._logged = ("", 0.0)
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[], T]) -> T:
        """Return the work's result, or raise `ConflictError` or the refusal `store_failed`."""
        if self.is_cut_off:
            raise RefusedError("store_failed")
        loop = asyncio.get_running_loop()
        result: asyncio.Future[T] = loop.create_future()
        timer = loop.call_later(self._seconds, self._time_out, result)
        self._awaited.add(result)
        self._queue.put((work, result))
        try:
            return await result
        except (IntegrityError, self._driver.IntegrityError):
            raise ConflictError from None
        except (SQLAlchemyError, self._driver.Error) as error:
            self.log_fault(reason(error))
            raise RefusedError("store_failed") from None
        finally:
            timer.cancel()
            self._awaited.discard(result)

    def cut_off(self) -> None:
        """Fail the work in progress, and all that follows until `is_cut_off` is cleared."""
        self.is_cut_off = True
        self._database.interrupt()
        for result in self._awaited:
            _settle(result, None, RefusedError("store_failed"))

    def log_fault(self, cause: str) -> None:
        self.faults += 1
        last, at = self._logged
        if cause != last or time.monotonic() - at > _SECONDS_BETWEEN_LIKE_FAULTS:
            self._logged = cause, time.monotonic()
            _log.error("The database failed: %s", cause)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(_SECONDS_TO_FINISH)
        if self._thread.is_alive():
            self._database.interrupt()
            self._thread.join(self._seconds)

    def _time_out(self, result: asyncio.Future[Any]) -> None:
        self.log_fault(f"it did not answer within {self._seconds:g} s")
        self._database.interrupt()
        _settle(result, None, RefusedError("store_failed"))

    def _work(self) -> None:
        for work, result in iter(self._queue.get, None):
            if result.done():  # Its caller has been told that it failed.
                continue
            value = failure = None
            try:
                value = work()
            except Exception as error:
                failure = error
            with suppress(RuntimeError):  # The event loop has closed.
                result.get_loop().call_soon_threadsafe(_settle, result, value, failure)


def _settle(result: asyncio.Future[Any], value: object, failure: Exception | None) -> None:
    if not result.done():
        result.set_exception(failure) if failure else result.set_result(value)
