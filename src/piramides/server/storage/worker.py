"""The one thread that uses the database, so that the event loop never waits for it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from piramides.rooms.errors import ConflictError, RefusedError
from piramides.server.storage.database import Database
from piramides.server.storage.engines import reason

T = TypeVar("T")

_SECONDS_TO_FINISH = 2
_SECONDS_BETWEEN_LIKE_FAULTS = 60
"""Every page retries every second, so a fault that lasts would flood the log."""

_log = logging.getLogger("piramides")


class Worker:
    def __init__(self, database: Database, seconds: float) -> None:
        """Any work that takes over `seconds` fails."""
        self.is_cut_off = False
        """While it is, all work fails at once, so that callers can turn to another server."""
        self.faults = 0
        self._database, self._seconds = database, seconds
        self._thread = ThreadPoolExecutor(1, "store")
        self._deadlines: set[asyncio.Timeout] = set()
        self._logged = ("", 0.0)

    async def run(self, work: Callable[[], T]) -> T:
        """Return the work's result, or raise `ConflictError` or the refusal `store_failed`."""
        driver = self._database.engine.dialect.loaded_dbapi
        if self.is_cut_off:
            raise RefusedError("store_failed")
        deadline = asyncio.timeout(self._seconds)
        try:
            async with deadline:
                self._deadlines.add(deadline)
                return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except TimeoutError:
            if not self.is_cut_off:
                self.log_fault(f"it did not answer within {self._seconds:g} s")
                self._database.interrupt()
        except (IntegrityError, driver.IntegrityError):
            raise ConflictError from None
        except (SQLAlchemyError, driver.Error) as error:
            self.log_fault(reason(error))
        finally:
            self._deadlines.discard(deadline)
        raise RefusedError("store_failed")

    def cut_off(self) -> None:
        """Fail the work in progress, and all that follows until `is_cut_off` is cleared."""
        self.is_cut_off = True
        self._database.interrupt()
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    def log_fault(self, cause: str) -> None:
        self.faults += 1
        last, at = self._logged
        if cause != last or time.monotonic() - at > _SECONDS_BETWEEN_LIKE_FAULTS:
            self._logged = cause, time.monotonic()
            _log.error("The database failed: %s", cause)

    def close(self) -> None:
        if wait([self._thread.submit(lambda: None)], _SECONDS_TO_FINISH).not_done:
            self._database.interrupt()
        self._thread.shutdown(cancel_futures=True)
