"""Reading and appending events. One thread does it all, so the event loop never waits."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Select, delete, func, insert, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from piramides.server.errors import RefusedError, StartError
from piramides.server.storage.database import Database, reason
from piramides.server.storage.tables import codes, events

T = TypeVar("T")

_log = logging.getLogger("piramides")
_INSERT_EVENTS = insert(events)
_SECONDS_TO_GATHER = 0.005
"""When busy, a short wait buys fewer and fuller commits."""


class ConflictError(Exception):
    """That version of the room, or that short code, is already stored."""


@dataclass(frozen=True, slots=True)
class Row:
    room: str
    version: int
    at: float
    body: str
    code_changed: bool = False
    code: str | None = None


class Store:
    def __init__(self, address: str) -> None:
        self.database = Database(address)
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Row, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self.database.close()

    async def append(self, row: Row) -> None:
        """Returns once the row is on disk. Rows that wait together share one commit."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((row, stored))
        self._writer = self._writer or asyncio.create_task(self._write_all())
        await stored

    async def events(self, room: str) -> list[str]:
        query = select(events.c.body).where(events.c.room == room).order_by(events.c.version)
        return await self._column(query)

    async def room_with_code(self, code: str) -> str | None:
        return next(
            iter(await self._column(select(codes.c.room).where(codes.c.code == code))), None
        )

    async def idle_since(self, moment: float) -> list[str]:
        rooms = select(events.c.room).group_by(events.c.room)
        return await self._column(rooms.having(func.max(events.c.at) < moment))

    async def check(self) -> None:
        await self._column(select(events.c.room).limit(1))

    async def delete(self, room: str) -> None:
        def erase() -> None:
            with self.database.engine.begin() as connection:
                connection.execute(delete(events).where(events.c.room == room))
                connection.execute(delete(codes).where(codes.c.room == room))
            self.database.forget_deleted()

        await self._run(erase)

    async def forget_deleted(self) -> None:
        await self._run(self.database.forget_deleted)

    async def _column(self, query: Select[Any]) -> list[str]:
        def read() -> list[str]:
            with self.database.engine.connect() as connection:
                return list(connection.scalars(query))

        return await self._run(read)

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(_SECONDS_TO_GATHER)
        self._writer = None

    async def _write(self, batch: Sequence[tuple[Row, asyncio.Future[None]]]) -> None:
        failure = None
        try:
            await self._run(lambda: self._commit([row for row, _ in batch]))
        except Exception as error:
            if isinstance(error, ConflictError) and len(batch) > 1:
                for one in batch:  # Only the row at fault should fail.
                    await self._write([one])
                return
            failure = error
        for _, stored in batch:
            if not stored.done():
                stored.set_exception(failure) if failure else stored.set_result(None)

    def _commit(self, rows: Sequence[Row]) -> None:
        values = [
            {"room": row.room, "version": row.version, "at": row.at, "body": row.body}
            for row in rows
        ]
        with self.database.engine.begin() as connection:
            connection.execute(_INSERT_EVENTS, values)
            for row in rows:
                if row.code_changed and row.code:
                    connection.execute(insert(codes).values(code=row.code, room=row.room))
                elif row.code_changed:
                    connection.execute(delete(codes).where(codes.c.room == row.room))

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except IntegrityError:
            raise ConflictError from None
        except (SQLAlchemyError, StartError) as error:
            _log.error("The database failed: %s", reason(error))
            raise RefusedError("store_failed", 503) from None
