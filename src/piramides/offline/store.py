"""Keeping rooms' events in the browser's IndexedDB."""

import json
from collections.abc import Awaitable
from typing import Any, Protocol

from piramides.rooms.errors import ConflictError, RefusedError
from piramides.rooms.events import Event
from piramides.rooms.room import Room
from piramides.rooms.stored import room_from_rows


class Database(Protocol):
    """The worker's functions over IndexedDB. Each answers in JSON: a `result`, or an `error`."""

    def append(self, room_id: str, version: int, body: str) -> Awaitable[str]: ...

    def load(self, room_id: str) -> Awaitable[str]: ...

    def remove(self, room_id: str) -> Awaitable[str]: ...


class BrowserStore:
    """The rooms' `Store`. Games are kept until they are deleted, and none has a short code."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def append(self, room: Room, event: Event) -> None:
        if not await _result(self._database.append(room.id, room.version, event.model_dump_json())):
            raise ConflictError  # Another tab has changed the room, or deleted it.

    async def load(self, room_id: str) -> Room | None:
        rows = await _result(self._database.load(room_id))
        return room_from_rows(room_id, rows) if rows else None

    async def delete(self, room_id: str) -> None:
        await _result(self._database.remove(room_id))

    async def room_with_code(self, code: str) -> str | None:
        return None

    async def idle_since(self, moment: float) -> list[str]:
        return []

    async def erase_deleted(self) -> None:
        """Do nothing: the browser decides when deleted data is overwritten."""


async def _result(answer: Awaitable[str]) -> Any:
    reply = json.loads(await answer)
    if "error" in reply:
        raise RefusedError(reply["error"])
    return reply["result"]
