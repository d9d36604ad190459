"""Reading, appending and deleting rooms' events."""

import asyncio
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Executable, Select, delete, func, insert, select, text, update
from sqlalchemy.exc import OperationalError

from piramides.rooms.dependencies import AnyEvent, Stream
from piramides.rooms.errors import ConflictError
from piramides.rooms.room import Room
from piramides.rooms.stored import room_from_rows
from piramides.rooms.summary import SummaryRow, read_rows
from piramides.server.settings import Limits
from piramides.server.storage import appending
from piramides.server.storage.appending import Row, stored_json
from piramides.server.storage.batches import Batches
from piramides.server.storage.database import Database
from piramides.server.storage.space import Reserve, Space
from piramides.server.storage.tables import (
    alarms,
    codes,
    event_rows,
    events,
    facts,
    pushes,
    sightings,
    summaries,
)
from piramides.server.storage.worker import Worker

_PROBE = {"version": 0, "at": 0, "body": " " * 8192}
"""A row that no room has, and that is large enough to need new space."""

_HAS_NO_CLOCK_RUNNING = events.c.room.not_in(select(alarms.c.room))

_SECONDS_TO_GATHER = 0.005
"""When busy, a short wait buys fewer and fuller commits."""


class SqlStore:
    """The rooms' `Store`, on SQLite or PostgreSQL."""

    def __init__(self, address: str, limits: Limits) -> None:
        self.database = Database(address)
        self.server = secrets.token_hex(4)
        """Tells this server's notifications from the others'."""
        self.worker = Worker(self.database, limits.store_seconds)
        self.space = Space(limits, self._count_bytes, self.database.file)
        self._reserve = Reserve(self.database.file) if self.database.file else None
        if self._reserve:
            self._reserve.refill()
        self._writes = Batches(self._write, _SECONDS_TO_GATHER)
        self._checks = Batches(self._check, seconds_to_gather=0)

    def close(self) -> None:
        self.worker.close()
        self.database.close()

    async def append(self, room: Stream, event: AnyEvent) -> None:
        """Return once the event is on disk. Events that wait together share one commit."""
        row = Row.of(room, event)
        await self.space.take(event, row.bytes)
        if not await self._writes.submit(row):
            raise ConflictError

    async def rewrite(self, room: Stream, event: AnyEvent, earlier: Mapping[int, AnyEvent]) -> None:
        row = Row.of(room, event)
        await self.space.take(event, row.bytes)

        def write() -> None:
            with self.database.engine.begin() as connection:
                if not all(self._append(connection.connection.driver_connection, [row])):
                    raise ConflictError
                for version, old in earlier.items():
                    where = events.c.room == room.id, events.c.version == version
                    connection.execute(update(events).where(*where).values(body=stored_json(old)))
            self.database.erase_deleted()

        await self.worker.run(write)

    async def summarise(self, room: Room) -> None:
        values = {"version": room.version, "body": stored_json(SummaryRow.of(room))}
        # It never makes a row, which could bring back the names of a room just deleted elsewhere.
        where = summaries.c.room == room.id, summaries.c.version <= room.version
        await self.write(update(summaries).where(*where).values(values))

    async def summaries(self, room_ids: Sequence[str]) -> dict[str, SummaryRow]:
        # While an earlier release still serves the database, it appends without summaries.
        latest = select(func.max(events.c.version)).where(events.c.room == summaries.c.room)
        query = select(summaries.c.room, summaries.c.body).where(
            summaries.c.room.in_(room_ids), summaries.c.version == latest.scalar_subquery()
        )
        return read_rows(await self.read(query))

    async def rows(self, room_id: str, first: int = 1) -> list[tuple[int, str]]:
        def read() -> list[tuple[int, str]]:
            with self.database.engine.connect() as connection:
                return event_rows(connection, room_id, first)

        return await self.worker.run(read)

    async def load(self, room_id: str) -> Room | None:
        rows = await self.rows(room_id)
        return await asyncio.to_thread(room_from_rows, room_id, rows) if rows else None

    async def room_with_code(self, code: str) -> str | None:
        found = await self.read(select(codes.c.room).where(codes.c.code == code))
        return found[0][0] if found else None

    async def idle_since(self, moment: float) -> list[str]:
        rooms = select(events.c.room).where(_HAS_NO_CLOCK_RUNNING).group_by(events.c.room)
        return [room for (room,) in await self.read(rooms.having(func.max(events.c.at) < moment))]

    async def check(self) -> None:
        """Raise unless the database takes a write. Checks that wait together share one."""
        await self._checks.submit(None)

    async def delete(self, room_id: str, if_idle_since: float | None = None) -> None:
        def erase() -> int:
            try:
                freed = self._delete(room_id, if_idle_since)
            except OperationalError:
                if not self._reserve:
                    raise
                self._reserve.release()  # The disk may be full.
                self.database.erase_deleted()
                freed = self._delete(room_id, if_idle_since)
            self._erase_deleted()
            return freed

        freed = await self.worker.run(erase)
        self.space.used -= freed

    async def erase_deleted(self) -> None:
        await self.worker.run(self._erase_deleted)
        await self.space.recount()

    def _delete(self, room_id: str, if_idle_since: float | None) -> int:
        """Remove a room, and return the bytes that it took."""
        with self.database.engine.begin() as connection:
            last = select(func.max(events.c.at)).where(events.c.room == room_id)
            if if_idle_since is not None and (connection.scalar(last) or 0) >= if_idle_since:
                return 0
            # A statement misses what another server appends while it waits for a row.
            while connection.execute(delete(events).where(events.c.room == room_id)).rowcount:
                pass
            size = connection.scalar(select(summaries.c.bytes).where(summaries.c.room == room_id))
            for table in (codes, summaries, sightings, alarms, pushes):
                connection.execute(delete(table).where(table.c.room == room_id))
            if not self.database.file:
                _notify(connection, f"{self.server} {room_id}")
        return size or 0

    def _erase_deleted(self) -> None:
        self.database.erase_deleted()
        if self._reserve:
            self._reserve.refill()

    async def _count_bytes(self) -> int:
        [(total,)] = await self.read(select(func.sum(summaries.c.bytes)))
        return int(total or 0)

    async def fact(self, name: str, first_value: str) -> str:
        """Return a value that all the servers share. The first to ask for it gives it."""
        query = select(facts.c.value).where(facts.c.name == name)
        while not (found := await self.read(query)):
            with suppress(ConflictError):
                await self.write(insert(facts).values(name=name, value=first_value))
        return str(found[0][0])

    async def write(self, statement: Executable) -> int:
        """Run one statement in a transaction of its own, and return how many rows it changed."""

        def write() -> int:
            with self.database.engine.begin() as connection:
                return connection.execute(statement).rowcount

        return await self.worker.run(write)

    async def read(self, query: Select[*tuple[Any, ...]]) -> list[Any]:
        def read() -> list[Any]:
            with self.database.engine.connect() as connection:
                return list(connection.execute(query))

        return await self.worker.run(read)

    async def _check(self, batch: Sequence[None]) -> Sequence[None]:
        def write_and_remove() -> None:
            with self.database.engine.begin() as connection:
                # Each server has a row of its own, so that none waits for another's.
                connection.execute(insert(events), {"room": self.server, **_PROBE})
                connection.execute(delete(events).where(events.c.room == self.server))

        await self.worker.run(write_and_remove)
        return batch

    async def _write(self, rows: Sequence[Row]) -> list[bool]:
        try:
            return await self.worker.run(lambda: self._commit(rows))
        except ConflictError:  # Only the event at fault should fail.
            return [(await self._write([row]))[0] for row in rows] if len(rows) > 1 else [False]

    def _commit(self, rows: Sequence[Row]) -> list[bool]:
        with self.database.driver() as connection:
            return self._append(connection, rows)

    def _append(self, connection: Any, rows: Sequence[Row]) -> list[bool]:
        if isinstance(connection, sqlite3.Connection):
            return appending.append_in_sqlite(connection, rows)
        return appending.append_in_postgresql(connection, rows, self.server)


def _notify(connection: Connection, payload: str) -> None:
    words = {"channel": appending.CHANNEL, "payload": payload}
    connection.execute(text("SELECT pg_notify(:channel, :payload)"), words)
