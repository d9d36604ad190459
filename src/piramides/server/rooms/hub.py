"""The rooms in memory. Every change is stored before anyone hears of it."""

import asyncio
import contextlib
import re
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from piramides.server.errors import RefusedError
from piramides.server.rooms import commands, events, tokens
from piramides.server.rooms.bot_turns import BotTurns
from piramides.server.rooms.events import Event
from piramides.server.rooms.live import LiveRoom
from piramides.server.rooms.room import Room
from piramides.server.rooms.thinking import Thinking
from piramides.server.settings import Settings
from piramides.server.storage.store import ConflictError, Row, Store

Command = Callable[[Room], Event | None]

_ROOM_ID = re.compile(r"[\w-]{22}", re.ASCII)
_SECONDS_PER_DAY = 24 * 60 * 60
_SWEEPS_PER_PURGE = 300


class Hub:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.rooms: dict[str, LiveRoom] = {}
        self.thinking = Thinking(settings.timing.thinking)
        self.bots = BotTurns(self.change, self.thinking, settings.timing)
        self._doors = WeakValueDictionary[str, asyncio.Lock]()

    async def create(self, made: events.Created) -> LiveRoom:
        while True:
            room = Room.of(tokens.new_room_id(), [made])
            try:
                await self.store.append(_row(room, made, code_changed=True))
            except ConflictError:  # Another waiting room has that short code.
                made = made.model_copy(update={"code": made.code and tokens.new_code()})
            else:
                self.rooms[room.id] = live = LiveRoom(room, self.settings.timing)
                return live

    async def open(self, room_id: str) -> LiveRoom:
        if room_id not in self.rooms:
            async with self._door(room_id):
                if room_id not in self.rooms:
                    self.rooms[room_id] = LiveRoom(await self._load(room_id), self.settings.timing)
        live = self.rooms[room_id]
        live.used_at = time.monotonic()
        return live

    async def arrive(self, live: LiveRoom, key: str) -> None:
        """The device is present: its seats are its own again, and bots may go on."""
        live.saw(key)
        await self.give_seats_back(live, key)
        live.tell_presence()

    async def give_seats_back(self, live: LiveRoom, key: str) -> None:
        if commands.come_back(live.room, key):
            # If this cannot be stored, the stand-in stays, and the room can still be read.
            with contextlib.suppress(RefusedError):
                await self.change(live, lambda room: commands.come_back(room, key))
        self.bots.wake(live)

    async def change(self, live: LiveRoom, command: Command) -> None:
        async with live.lock:
            await self._change(live, command)

    async def rematch(self, live: LiveRoom) -> None:
        async with live.lock:
            if live.room.rematch and await self.store.events(live.room.rematch):
                return
            new = (await self.create(commands.rematch(live.room, self.settings.dealer))).room.id
            try:
                await self._change(live, lambda _: events.Rematched(room=new))
            except RefusedError:
                await self.delete(new)  # Nobody knows its id, so nobody could delete its names.
                raise

    async def delete(self, room_id: str) -> None:
        async with self._door(room_id):
            live = self.rooms.get(room_id)
            async with live.lock if live else contextlib.nullcontext():
                await self.store.delete(room_id)
                if live:
                    live.is_deleted = True
                    self.rooms.pop(room_id, None)
                    for listener in live.listeners:
                        listener.dismiss(RefusedError("no_such_room", 404))

    async def keep_house(self) -> None:
        """For as long as the server runs: notice absences, and let idle rooms go."""
        timing = self.settings.timing
        while True:
            with contextlib.suppress(RefusedError):  # The store is down: try next time.
                await self._purge()
            for _ in range(_SWEEPS_PER_PURGE):
                await asyncio.sleep(timing.sweep)
                for room_id, live in list(self.rooms.items()):
                    live.tell_presence()
                    is_idle = time.monotonic() - live.used_at > timing.idle_room
                    if is_idle and not live.listeners and not live.lock.locked():
                        del self.rooms[room_id]

    def _door(self, room_id: str) -> asyncio.Lock:
        """Held while a room is loaded or deleted."""
        return self._doors.setdefault(room_id, asyncio.Lock())

    async def _purge(self) -> None:
        if days := self.settings.retention_days:
            for room_id in await self.store.idle_since(time.time() - days * _SECONDS_PER_DAY):
                if room_id not in self.rooms:
                    await self.delete(room_id)
        await self.store.forget_deleted()

    async def _change(self, live: LiveRoom, command: Command) -> None:
        if live.is_deleted:
            raise RefusedError("no_such_room", 404)
        event = command(live.room)
        if event is None:
            return
        limit = self.settings.limits.events_per_room
        if live.room.version >= limit and not isinstance(event, events.Stopped | events.Rematched):
            raise RefusedError("room_too_long", 429, limit=limit)
        room = live.room.after(event)
        try:
            await self.store.append(_row(room, event, code_changed=room.code != live.room.code))
        except ConflictError:
            # An earlier write was reported as failed but did reach the store, which decides.
            live.advance(await self._load(room.id))
            raise RefusedError("stale_version", 409) from None
        else:
            live.advance(room)
        finally:
            self.bots.wake(live)

    async def _load(self, room_id: str) -> Room:
        stored = await self.store.events(room_id) if _ROOM_ID.fullmatch(room_id) else []
        if not stored:
            raise RefusedError("no_such_room", 404)
        return await asyncio.to_thread(lambda: Room.of(room_id, [*map(events.read_event, stored)]))


def _row(room: Room, event: Event, code_changed: bool) -> Row:
    return Row(room.id, room.version, event.at, event.model_dump_json(), code_changed, room.code)
