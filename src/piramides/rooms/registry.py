"""The rooms in memory, in step with the store. A change is stored before anyone hears of it."""

import asyncio
import contextlib
import random
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar
from weakref import WeakValueDictionary

from piramides.rooms import events, tokens
from piramides.rooms.dependencies import Clock, Peers, Store
from piramides.rooms.errors import ConflictError, DamagedRoomError, MissingRoomError, RefusedError
from piramides.rooms.events import Event, read_event
from piramides.rooms.fold import room_after, room_from_events
from piramides.rooms.live import LiveRoom
from piramides.rooms.room import Room
from piramides.rooms.summary import SummaryRow
from piramides.rooms.timing import Timing

Decision = Callable[[Room], Iterable[Event]]
"""Gives the events to store, or raises to refuse."""

T = TypeVar("T")

_TRIES = 10
"""Each lost race is another backend's success, so more than a table's worth is no coincidence."""
_VERSIONS_TOLD_ONE_BY_ONE = 20
"""A subscriber that has missed more is sent only the latest, which its queue has room for."""
_MAY_EXCEED_THE_LIMIT = events.Stopped | events.Rematched | events.NamesErased


class Registry:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        rng: random.Random,
        timing: Timing,
        max_events: int,
        peers: Peers | None,
    ) -> None:
        self.loaded: dict[str, LiveRoom] = {}
        self._store = store
        self._peers = peers
        self._clock = clock
        self._rng = rng
        self._timing = timing
        self._max_events = max_events
        self._loading_locks = WeakValueDictionary[str, asyncio.Lock]()

    async def create(self, created: events.Created, room_id: str | None = None) -> LiveRoom:
        """Store a room under a new id or, unless another backend just has, under the one given."""
        created = created.model_copy(update={"at": self._clock.now()})
        while True:
            room = room_from_events(room_id or tokens.new_room_id(self._rng), [created])
            try:
                await self._store.append(room, created)
            except ConflictError:
                if room_id:
                    return await self.open(room_id)
                # Another waiting room has that short code.
                code = created.code and tokens.new_code(self._rng)
                created = created.model_copy(update={"code": code})
            else:
                live = self._keep(room)
                live.was_changed_here = True
                return live

    async def open(self, room_id: str) -> LiveRoom:
        """Return a room as it now stands, though another backend may just have changed it."""
        live = await self.held(room_id)
        if self._peers:
            await self.refresh([live])
            if live.is_deleted:
                raise MissingRoomError
        return live

    async def held(self, room_id: str) -> LiveRoom:
        """Return a room that this request has already opened, or load it if it is not in memory."""
        if room_id not in self.loaded:
            async with self._loading_lock(room_id):
                if room_id not in self.loaded:
                    self._keep(await self._load(room_id))
        live = self.loaded[room_id]
        live.used_at = self._clock.monotonic()
        return live

    async def find(self, room_id: str | None) -> LiveRoom | None:
        """Like `open`, but return None if there is no such room, or it is damaged."""
        try:
            return await self.open(room_id) if room_id else None
        except (MissingRoomError, DamagedRoomError):
            return None

    async def summaries(self, room_ids: Sequence[str]) -> tuple[dict[str, SummaryRow], list[str]]:
        """Return the rows of those rooms that exist, and the ids of any that are damaged.

        Only a room with no row, as after an upgrade or a restore, is loaded. It then gets one.
        """
        room_ids = [*filter(tokens.ROOM_ID.fullmatch, room_ids)]
        rows, damaged = await self.stored_rows(room_ids), []
        for room_id in (one for one in room_ids if one not in rows):
            try:
                with contextlib.suppress(MissingRoomError):
                    rows[room_id] = await self._summarise(await self.open(room_id))
            except DamagedRoomError:
                damaged.append(room_id)
        return rows, damaged

    async def stored_rows(self, room_ids: Sequence[str]) -> dict[str, SummaryRow]:
        """Return the rows of those that exist. It is for rooms that have always had one."""
        return await self._store.summaries(room_ids) if room_ids else {}

    async def history(self, live: LiveRoom) -> dict[int, Event]:
        """Return, by version, what has happened in a room, except for most of its moves."""
        version, rows = live.room.version, await self._store.rows(live.room.id)
        if not rows:
            raise MissingRoomError
        # Reading thousands of moves would hold up the other rooms. A name's quotes are escaped.
        return {n: read_event(body) for n, body in rows[:version] if '"type":"moved"' not in body}

    async def change(self, live: LiveRoom, decision: Decision) -> None:
        """Decide on the room's latest version, and commit the events."""

        async def attempt() -> None:
            for event in [*decision(live.room)]:
                await self.commit(live, event)

        await self.exclusively(live, attempt)

    async def exclusively(self, live: LiveRoom, attempt: Callable[[], Awaitable[T]]) -> T:
        """Hold the room's lock for an attempt, and repeat it if the store has a later version.

        Then another backend wrote first, or a write that seemed to fail did not.
        """
        async with live.lock:
            for _ in range(_TRIES):
                if live.is_deleted:
                    raise MissingRoomError
                try:
                    return await attempt()
                except ConflictError:
                    await self._catch_up(live)
        raise RefusedError("stale_version")

    async def commit(
        self, live: LiveRoom, event: Event, rewritten: Mapping[int, Event] | None = None
    ) -> None:
        """Store an event, then publish the new version. It is for an attempt of `exclusively`."""
        if live.room.version >= self._max_events and not isinstance(event, _MAY_EXCEED_THE_LIMIT):
            raise RefusedError("room_too_long", limit=self._max_events)
        event = event.model_copy(update={"at": self._clock.now()})
        room = room_after(live.room, event)
        if rewritten:
            await self._store.rewrite(room, event, rewritten)
        else:
            await self._store.append(room, event)
        live.publish(room, was_changed_here=True)

    async def refresh(self, rooms: Sequence[LiveRoom]) -> None:
        """Catch up with what other backends have stored, and with whom they have seen."""
        if self._peers:
            known = [live.room.version for live in rooms]
            standings = await self._peers.standings([live.room.id for live in rooms])
            behind = []
            for live, version in zip(rooms, known, strict=True):
                standing = standings[live.room.id]
                live.attendance.hear(standing.sightings)
                if standing.version not in (version, live.room.version):
                    behind.append(live)
            rooms = behind
        for live in rooms:
            async with live.lock:
                await self._catch_up(live)

    async def _catch_up(self, live: LiveRoom) -> None:
        rows = await self._store.rows(live.room.id, first=live.room.version)
        if later := _following(live.room, rows):
            for room in later[1:]:
                live.publish(room)
            return
        try:
            live.publish(await self._load(live.room.id))
        except (MissingRoomError, DamagedRoomError) as refusal:
            self._forget(live, refusal)

    async def delete(self, *room_ids: str) -> None:
        for room_id in room_ids:
            async with self._loading_lock(room_id):
                live = self.loaded.get(room_id)
                async with live.lock if live else contextlib.nullcontext():
                    await self._store.delete(room_id)
                    if live:
                        self._forget(live, MissingRoomError())

    async def expire(self, room_id: str, moment: float) -> None:
        """Delete a room, unless it has been opened here or has changed since that time of day."""
        async with self._loading_lock(room_id):
            if room_id not in self.loaded:
                await self._store.delete(room_id, if_idle_since=moment)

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

    def _forget(self, live: LiveRoom, reason: RefusedError) -> None:
        live.is_deleted = True
        self.loaded.pop(live.room.id, None)
        live.close_subscribers(reason)

    def _loading_lock(self, room_id: str) -> asyncio.Lock:
        """Return the lock that is held while this room is loaded or deleted."""
        return self._loading_locks.setdefault(room_id, asyncio.Lock())

    async def _load(self, room_id: str) -> Room:
        room = await self._store.load(room_id) if tokens.ROOM_ID.fullmatch(room_id) else None
        if room is None:
            raise MissingRoomError
        return room


def _following(room: Room, rows: Sequence[tuple[int, str]]) -> list[Room]:
    """Return this version and each later one, or none if the room has to be loaded afresh."""
    versions = [*range(room.version, room.version + len(rows))]
    if not 0 < len(rows) <= _VERSIONS_TOLD_ONE_BY_ONE or [v for v, _ in rows] != versions:
        return []
    try:
        known, *later = (read_event(body) for _, body in rows)
        # After a restore, the same number may belong to another event.
        return [*accumulate(later, room_after, initial=room)] if known.at == room.changed_at else []
    except (ValueError, LookupError, AssertionError):
        return []
