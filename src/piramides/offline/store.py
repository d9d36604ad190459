"""Keeping rooms' events in the browser's IndexedDB."""

import json
from collections.abc import Awaitable, Mapping, Sequence
from typing import Any, Protocol

from piramides.offline.glimpse import glimpse_of
from piramides.rooms.dependencies import AnyEvent, Stream
from piramides.rooms.errors import ConflictError, RefusedError
from piramides.rooms.room import Room
from piramides.rooms.stored import room_from_rows
from piramides.rooms.summary import SummaryRow, read_rows


class Database(Protocol):
    """The worker's functions over IndexedDB. Each answers in JSON: a `result`, or an `error`.

    Long text goes as UTF-8: Pyodide copies a `str` a letter at a time, leaving garbage for each.
    """

    def append(
        self, room_id: str, version: int, body: str, row: bytes, glimpse: bytes
    ) -> Awaitable[str]: ...

    def summarise(
        self, room_id: str, version: int, row: bytes, glimpse: bytes
    ) -> Awaitable[str]: ...

    def summaries(self, room_ids_json: str) -> Awaitable[str]: ...

    def load(self, room_id: str) -> Awaitable[str]: ...

    def remove(self, room_id: str) -> Awaitable[str]: ...


class BrowserStore:
    """The rooms' `Store`. Games are kept until they are deleted, and none has a short code."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def append(self, room: Stream, event: AnyEvent) -> None:
        body, beside = (
            event.model_dump_json(),
            _derived(room) if isinstance(room, Room) else (b"", b""),
        )
        if not await _result(self._database.append(room.id, room.version, body, *beside)):
            raise ConflictError  # Another tab has changed the room, or deleted it.

    async def rewrite(self, room: Stream, event: AnyEvent, earlier: Mapping[int, AnyEvent]) -> None:
        """Refuse. These games never leave the device, whose owner can delete them whole."""
        raise RefusedError("needs_installed_edition")

    async def rows(self, room_id: str, first: int = 1) -> list[tuple[int, str]]:
        stored = await _result(self._database.load(room_id))
        return [(version, body) for version, body in stored if version >= first]

    async def summarise(self, room: Room) -> None:
        await _result(self._database.summarise(room.id, room.version, *_derived(room)))

    async def summaries(self, room_ids: Sequence[str]) -> dict[str, SummaryRow]:
        return read_rows(await _result(self._database.summaries(json.dumps(room_ids))))

    async def load(self, room_id: str) -> Room | None:
        rows = await self.rows(room_id)
        return room_from_rows(room_id, rows) if rows else None

    async def delete(self, room_id: str, if_idle_since: float | None = None) -> None:
        assert if_idle_since is None, "no game here is ever idle"
        await _result(self._database.remove(room_id))

    async def room_with_code(self, code: str) -> str | None:
        return None

    async def idle_since(self, moment: float) -> list[str]:
        return []

    async def erase_deleted(self) -> None:
        """Do nothing: the browser decides when deleted data is overwritten."""


def _derived(room: Room) -> tuple[bytes, bytes]:
    return SummaryRow.of(room).model_dump_json().encode(), glimpse_of(room)


async def _result(answer: Awaitable[str]) -> Any:
    reply = json.loads(await answer)
    if "error" in reply:
        raise RefusedError(reply["error"])
    return reply["result"]
