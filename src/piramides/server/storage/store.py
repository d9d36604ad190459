"""Reading and appending events. One thread does it all, so the event loop never waits."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, Select, delete, func, insert, select, text
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from piramides.rooms.errors import ConflictError, RefusedError
from piramides.rooms.events import Created, Event, Moved
from piramides.rooms.room import Room
from piramides.rooms.stored import room_from_rows
from piramides.rooms.summary import SummaryRow, read_rows
from piramides.server.errors import StartError
from piramides.server.storage.database import Database
from piramides.server.storage.engines import reason
from piramides.server.storage.tables import codes, event_rows, events, summaries

T = TypeVar("T")

_log = logging.getLogger("piramides")
_INSERT_EVENTS = insert(events)
_KEEP_SUMMARIES = text(  # SQLite and PostgreSQL spell this alike.
    "INSERT INTO summaries (room, body) VALUES (:room, :body) "
    "ON CONFLICT (room) DO UPDATE SET body = excluded.body"
)
_PROBE = {"room": "", "version": 0, "at": 0, "body": " " * 8192}
"""A row that no room has, and that is large enough to need new space."""

_SECONDS_TO_FINISH = 2
_SECONDS_TO_GATHER = 0.005
"""When busy, a short wait buys fewer and fuller commits."""


@dataclass(frozen=True, slots=True)
class _Write:
    """An event that waits to be committed, with the version of the room that it led to."""

    room: Room
    event: Event
    stored: asyncio.Future[None]


class SqlStore:
    """The rooms' `Store`, on SQLite or PostgreSQL."""

    def __init__(self, address: str, seconds: float) -> None:
        """Open the database. Any work on it that takes over `seconds` fails."""
        self._seconds = seconds
        self.database = Database(address)
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None
        self._checking: asyncio.Task[None] | None = None

    def close(self) -> None:
        if wait([self._thread.submit(lambda: None)], _SECONDS_TO_FINISH).not_done:
            self.database.interrupt()
        self._thread.shutdown(cancel_futures=True)
        self.database.close()

    async def append(self, room: Room, event: Event) -> None:
        """Return once the event is on disk. Events that wait together share one commit."""
        write = _Write(room, event, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        self._writer = self._writer or asyncio.create_task(self._write_all())
        await write.stored

    async def summarise(self, room: Room) -> None:
        def write() -> None:
            with self.database.engine.begin() as connection:
                _keep_summaries(connection, [room])

        await self._run(write)

    async def summaries(self, room_ids: Sequence[str]) -> dict[str, SummaryRow]:
        def read() -> dict[str, SummaryRow]:
            with self.database.engine.connect() as connection:
                rows = connection.execute(select(summaries).where(summaries.c.room.in_(room_ids)))
                return read_rows((room, body) for room, body in rows)

        return await self._run(read)

    async def load(self, room_id: str) -> Room | None:
        def read() -> list[tuple[int, str]]:
            with self.database.engine.connect() as connection:
                return event_rows(connection, room_id)

        rows = await self._run(read)
        return await asyncio.to_thread(room_from_rows, room_id, rows) if rows else None

    async def room_with_code(self, code: str) -> str | None:
        return next(
            iter(await self._column(select(codes.c.room).where(codes.c.code == code))), None
        )

    async def idle_since(self, moment: float) -> list[str]:
        rooms = select(events.c.room).group_by(events.c.room)
        return await self._column(rooms.having(func.max(events.c.at) < moment))

    async def check(self) -> None:
        """Raise unless the database takes a write. Checks that overlap share one."""

        def write_and_remove() -> None:
            with self.database.engine.begin() as connection:
                connection.execute(_INSERT_EVENTS, _PROBE)
                connection.execute(delete(events).where(events.c.room == _PROBE["room"]))

        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._run(write_and_remove))
        await asyncio.shield(self._checking)

    async def delete(self, room_id: str) -> None:
        def erase() -> None:
            with self.database.engine.begin() as connection:
                for table in (events, codes, summaries):
                    connection.execute(delete(table).where(table.c.room == room_id))
            self.database.erase_deleted()

        await self._run(erase)

    async def erase_deleted(self) -> None:
        await self._run(self.database.erase_deleted)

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

    async def _write(self, batch: Sequence[_Write]) -> None:
        failure = None
        try:
            await self._run(lambda: self._commit(batch))
        except Exception as error:
            if isinstance(error, ConflictError) and len(batch) > 1:
                for write in batch:  # Only the event at fault should fail.
                    await self._write([write])
                return
            failure = error
        for stored in (write.stored for write in batch if not write.stored.done()):
            stored.set_exception(failure) if failure else stored.set_result(None)

    def _commit(self, batch: Sequence[_Write]) -> None:
        # The JSON is ASCII, so that a database in any encoding takes any name.
        rows = [
            {
                "room": write.room.id,
                "version": write.room.version,
                "at": write.event.at,
                "body": write.event.model_dump_json(ensure_ascii=True),
            }
            for write in batch
        ]
        with self.database.engine.begin() as connection:
            connection.execute(_INSERT_EVENTS, rows)
            _keep_summaries(connection, [write.room for write in batch])
            for room, event in ((write.room, write.event) for write in batch):
                if room.code and isinstance(event, Created):
                    connection.execute(insert(codes).values(code=room.code, room=room.id))
                elif not room.code and not isinstance(event, Moved):  # A move never ends a code.
                    connection.execute(delete(codes).where(codes.c.room == room.id))

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(self._seconds):
                return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except TimeoutError:
            _log.error("The database did not answer within %g s.", self._seconds)
            self.database.interrupt()
            raise RefusedError("store_failed") from None
        except IntegrityError:
            raise ConflictError from None
        except (SQLAlchemyError, StartError) as error:
            _log.error("The database failed: %s", reason(error))
            raise RefusedError("store_failed") from None


def _keep_summaries(connection: Connection, rooms: Sequence[Room]) -> None:
    rows = [
        {"room": room.id, "body": SummaryRow.of(room).model_dump_json(ensure_ascii=True)}
        for room in rooms
    ]
    connection.execute(_KEEP_SUMMARIES, rows)
