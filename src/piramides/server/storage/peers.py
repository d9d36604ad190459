"""Keeping in step with the other servers on one PostgreSQL database.

A notification only says where to look. Each request, and a look at every followed room once a
second, read the database itself, so a notification that is lost costs time and nothing else.
"""

import asyncio
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from pydantic_core import to_json

from piramides.rooms.dependencies import Sighting, Standing
from piramides.rooms.errors import RefusedError
from piramides.rooms.service import RoomService
from piramides.server.storage.appending import CHANNEL
from piramides.server.storage.batches import Batches
from piramides.server.storage.database import LISTENER, hang_up
from piramides.server.storage.engines import CONNECT_SECONDS, postgresql_settings, reason
from piramides.server.storage.store import SqlStore

_SECONDS_BETWEEN_CONFERENCES = 1
_SECONDS_BETWEEN_HEARTBEATS = 0.5
_SECONDS_OF_SILENCE = 2.5
"""After these a server sends its pages away, which leaves them as long again to find another."""
_SECONDS_A_SIGHTING_IS_KEPT = 24 * 60 * 60
_SECONDS_BETWEEN_PRUNINGS = 60 * 60

# Times are the database's, so the servers' clocks need not agree.
_NOW = "extract(epoch FROM clock_timestamp())::float8"
_STANDINGS = f"""
    SELECT id, (SELECT coalesce(max(version), 0) FROM events WHERE room = id),
        (
            SELECT json_agg(json_build_array(device, {_NOW} - at, lasts))
            FROM sightings WHERE room = id
        )
    FROM unnest(%s::text[]) AS id
"""
_REPORT = f"""
    INSERT INTO sightings (room, device, at, lasts)
    SELECT room, key, {_NOW} - ago, lasts
    FROM json_to_recordset(%s::json) AS given(room text, key text, ago float8, lasts float8)
    ORDER BY room, key
    ON CONFLICT (room, device) DO UPDATE SET at = excluded.at, lasts = excluded.lasts
    WHERE excluded.at > sightings.at
"""
_PRUNE = f"DELETE FROM sightings WHERE at < {_NOW} - %s"


_log = logging.getLogger("piramides")


@contextmanager
def _carrying_on() -> Iterator[None]:
    """One bad round must not leave this server deaf for good."""
    try:
        yield
    except RefusedError:
        pass  # The worker has logged why.
    except Exception:
        _log.exception("Catching up with the other servers failed.")


class PostgresPeers:
    """The rooms' `Peers`."""

    def __init__(self, store: SqlStore) -> None:
        self._store, self._worker = store, store.worker
        self._looks = Batches(self._look, seconds_to_gather=0)
        self._changed: set[str] = set()
        self._has_news = asyncio.Event()
        self._listener: psycopg.AsyncConnection[Any] | None = None

    async def standings(self, room_ids: Sequence[str]) -> dict[str, Standing]:
        return await self._looks.submit(room_ids)

    async def report(self, sightings: Mapping[str, Sequence[Sighting]]) -> None:
        rows = [{"room": room, **one._asdict()} for room, all_ in sightings.items() for one in all_]
        await self._execute(_REPORT, to_json(rows).decode())

    async def run(self, rooms: RoomService) -> None:
        """Keep these rooms in step until cancelled."""
        await asyncio.gather(self._listen(rooms), self._follow_news(rooms), self._confer(rooms))

    async def _look(self, asked: Sequence[Sequence[str]]) -> list[dict[str, Standing]]:
        rows = await self._execute(_STANDINGS, [*{room for rooms in asked for room in rooms}])
        found = {
            room: Standing(version, [Sighting(*one) for one in seen or ()])
            for room, version, seen in rows
        }
        return [found] * len(asked)

    async def _execute(self, statement: str, parameter: object) -> list[Any]:
        def execute() -> list[Any]:
            with self._store.database.driver() as connection:
                cursor = connection.execute(statement, [parameter])
                return cursor.fetchall() if cursor.description else []

        return await self._worker.run(execute)

    async def _confer(self, rooms: RoomService) -> None:
        prune_at = time.monotonic()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CONFERENCES)
            with _carrying_on():
                await rooms.confer_with_peers()
                if time.monotonic() > prune_at:
                    prune_at = time.monotonic() + _SECONDS_BETWEEN_PRUNINGS
                    await self._execute(_PRUNE, _SECONDS_A_SIGHTING_IS_KEPT)

    async def _follow_news(self, rooms: RoomService) -> None:
        while await self._has_news.wait():
            changed, self._changed = self._changed, set()
            self._has_news.clear()
            with _carrying_on():
                await rooms.reload(*changed)

    async def _listen(self, rooms: RoomService) -> None:
        """Collect notifications, on a connection whose heartbeat also shows a silent cut."""
        loop = asyncio.get_running_loop()
        watchdog = loop.call_later(CONNECT_SECONDS, self._cut_off, rooms)
        try:
            while True:
                try:
                    self._listener = listener = await self._connect()
                    while True:
                        await listener.execute(f"LISTEN {CHANNEL}")  # Repeating it is harmless.
                        watchdog.cancel()
                        watchdog = loop.call_later(_SECONDS_OF_SILENCE, self._cut_off, rooms)
                        self._worker.is_cut_off = False
                        async for notice in listener.notifies(timeout=_SECONDS_BETWEEN_HEARTBEATS):
                            self._hear(notice.payload)
                except psycopg.Error as error:
                    if not self._worker.is_cut_off:  # That has been logged, and is the cause.
                        self._worker.log_fault(reason(error))
                finally:
                    if self._listener:
                        await self._listener.close()
                await asyncio.sleep(_SECONDS_BETWEEN_HEARTBEATS)
        finally:
            watchdog.cancel()

    async def _connect(self) -> psycopg.AsyncConnection[Any]:
        settings = postgresql_settings(self._store.database.engine)
        settings["application_name"] = LISTENER
        return await psycopg.AsyncConnection.connect(autocommit=True, **settings)

    def _hear(self, payload: str) -> None:
        server, _, room_id = payload.partition(" ")
        if server != self._store.server:
            self._changed.add(room_id)
            self._has_news.set()

    def _cut_off(self, rooms: RoomService) -> None:
        self._worker.log_fault("it has gone silent, so requests get 503 until it answers")
        self._worker.cut_off()
        rooms.end_subscriptions(RefusedError("store_failed"))
        self.hang_up()

    def hang_up(self) -> None:
        """End the wait for the listener's answer, which a silent database would never give."""
        if self._listener:
            hang_up(self._listener)
