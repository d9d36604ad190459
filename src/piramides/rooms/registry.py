"""The rooms in memory, in step with the store. A change is stored before anyone hears of it."""

import asyncio
import contextlib
import random
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

from piramides.rooms import events, tokens
from piramides.rooms.dependencies import Clock, Store
from piramides.rooms.errors import ConflictError, DamagedRoomError, RefusedError
from piramides.rooms.events import Event
from piramides.rooms.fold import room_after, room_from_events
from piramides.rooms.live import LiveRoom
from piramides.rooms.room import Room
from piramides.rooms.summary import SummaryRow
from piramides.rooms.timing import Timing

Decision = Callable[[Room], list[Event]]
"""Returns the events to store, or raises to refuse."""


class Registry:
    def __init__(
        self, store: Store, clock: Clock, rng: random.Random, timing: Timing, max_events: int
    ) -> None:
        self.loaded: dict[str, LiveRoom] = {}
        self._store = store
        self._clock = clock
        self._rng = rng
        self._timing = timing
        self._max_events = max_events
        self._loading_locks = WeakValueDictionary[str, asyncio.Lock]()

    async def create(self, created: events.Created) -> LiveRoom:
        """Store a new room, under a new id."""
        created = created.model_copy(update={"at": self._clock.now()})
        while True:
            room = room_from_events(tokens.new_room_id(self._rng), [created])
            try:
                await self._store.append(room, created)
            except ConflictError:  # Another waiting room has that short code.
                code = created.code and tokens.new_code(self._rng)
                created = created.model_copy(update={"code": code})
            else:
                return self._keep(room)

    async def open(self, room_id: str) -> LiveRoom:
        """Return a room, loading it first if it is not in memory."""
        if room_id not in self.loaded:
            async with self._loading_lock(room_id):
                if room_id not in self.loaded:
                    self._keep(await self._load(room_id))
        live = self.loaded[room_id]
        live.used_at = self._clock.monotonic()
        return live

    async def find(self, room_id: str) -> LiveRoom | None:
        """Like `open`, but return None if there is no such room."""
        try:
            return await self.open(room_id)
        except RefusedError as refusal:
            if refusal.code != "no_such_room":
                raise
            return None

    async def summaries(self, room_ids: Sequence[str]) -> tuple[dict[str, SummaryRow], list[str]]:
        """Return the rows of those rooms that exist, and the ids of any that are damaged.

        Only a room with no row, as after an upgrade or a restore, is loaded. It then gets one.
        """
        room_ids = [*filter(tokens.ROOM_ID.fullmatch, room_ids)]
        rows, damaged = await self._store.summaries(room_ids) if room_ids else {}, []
        for room_id in (one for one in room_ids if one not in rows):
            try:
                if live := await self.find(room_id):
                    rows[room_id] = await self._summarise(live)
            except DamagedRoomError:
                damaged.append(room_id)
        return rows, damaged

    async def change(self, live: LiveRoom, decision: Decision) -> None:
        """Decide on the room's latest version, and commit the events."""
        async with live.lock:
            if live.is_deleted:
                raise RefusedError("no_such_room")
            for event in decision(live.room):
                await self.commit(live, event)

    async def commit(self, live: LiveRoom, event: Event) -> None:
        """Store an event, then publish the new version. The caller holds the room's lock."""
        may_exceed_limit = isinstance(event, events.Stopped | events.Rematched)
        if live.room.version >= self._max_events and not may_exceed_limit:
            raise RefusedError("room_too_long", limit=self._max_events)
        event = event.model_copy(update={"at": self._clock.now()})
        room = room_after(live.room, event)
        try:
            await self._store.append(room, event)
        except ConflictError:
            # The store decides. Another tab wrote first, or a write that seemed to fail did not.
            live.publish(await self._load(room.id))
            raise RefusedError("stale_version") from None
        live.publish(room)

    async def reload(self, live: LiveRoom) -> None:
        """Catch up with what someone else has stored."""
        async with live.lock:
            room = await self._store.load(live.room.id)
            if room is None:
                self._forget(live)
            elif room.version != live.room.version:
                live.publish(room)

    async def delete(self, room_id: str) -> None:
        async with self._loading_lock(room_id):
            live = self.loaded.get(room_id)
            async with live.lock if live else contextlib.nullcontext():
                await self._store.delete(room_id)
                if live:
                    self._forget(live)

    def sweep(self) -> None:
        """Tell pages of new absences, and let idle rooms leave memory."""
        for room_id, live in list(self.loaded.items()):
            live.publish_presence()
            if live.is_idle():
                del self.loaded[room_id]

    async def _summarise(self, live: LiveRoom) -> SummaryRow:
        async with live.lock:
            if not live.is_deleted:
                with contextlib.suppress(RefusedError):  # A full disk must not hide the games.
                    await self._store.summarise(live.room)
            return SummaryRow.of(live.room)

    def _keep(self, room: Room) -> LiveRoom:
        live = self.loaded[room.id] = LiveRoom(room, self._clock, self._timing)
        return live

    def _forget(self, live: LiveRoom) -> None:
        live.is_deleted = True
        self.loaded.pop(live.room.id, None)
        for subscriber in live.subscribers:
            subscriber.close(RefusedError("no_such_room"))

    def _loading_lock(self, room_id: str) -> asyncio.Lock:
        """Return the lock that is held while this room is loaded or deleted."""
        return self._loading_locks.setdefault(room_id, asyncio.Lock())

    async def _load(self, room_id: str) -> Room:
        room = await self._store.load(room_id) if tokens.ROOM_ID.fullmatch(room_id) else None
        if room is None:
            raise RefusedError("no_such_room")
        return room
