"""Reading and changing gatherings. Each is a list of events in the store, beside the rooms.

Nobody subscribes to one. Every request reads what is new, so several backends need do no more.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from piramides.rooms import tokens
from piramides.rooms.dependencies import Clock, Store
from piramides.rooms.errors import ConflictError, RefusedError
from piramides.rooms.gatherings import events
from piramides.rooms.gatherings.events import Event, read_event
from piramides.rooms.gatherings.gathering import Gathering, begin, gathering_from_rows

T = TypeVar("T")

_MOST_IN_MEMORY = 200
_TRIES = 50
"""A class may be joining through several backends at once."""


class Ledger:
    def __init__(self, store: Store, clock: Clock, rng: random.Random, max_events: int) -> None:
        self._store, self._clock, self._rng, self._max_events = store, clock, rng, max_events
        self._known: dict[str, tuple[Gathering, str]] = {}
        """Each with its last event as stored, which a restore may have changed."""
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def create(self, gathering_id: str, first: events.Gathered) -> Gathering:
        """Store a new gathering, unless another request just has."""
        while not (gathering := await self.find(gathering_id)):
            first = first.model_copy(update={"at": self._clock.now()})
            try:
                await self._store.append(begin(gathering_id, first), first)
            except ConflictError:  # Its short code may be taken.
                first = first.model_copy(update={"code": first.code and tokens.new_code(self._rng)})
        return gathering

    async def find(self, gathering_id: str) -> Gathering | None:
        if not tokens.GATHERING_ID.fullmatch(gathering_id):
            return None
        known, last = self._known.get(gathering_id, (None, ""))
        rows = await self._store.rows(gathering_id, known.version if known else 1)
        if known and rows[:1] != [(known.version, last)]:
            known, rows = None, await self._store.rows(gathering_id)
        self._known.pop(gathering_id, None)
        if not rows:
            return None
        gathering = gathering_from_rows(gathering_id, rows[1:] if known else rows, known)
        self._known[gathering_id] = gathering, rows[-1][1]
        if len(self._known) > _MOST_IN_MEMORY:
            del self._known[next(iter(self._known))]
        return gathering

    async def open(self, gathering_id: str) -> Gathering:
        gathering = await self.find(gathering_id)
        if not gathering or gathering.is_disbanded:
            raise RefusedError("no_such_gathering")
        return gathering

    async def history(self, gathering_id: str) -> dict[int, Event]:
        return {version: read_event(body) for version, body in await self._store.rows(gathering_id)}

    async def change(
        self, gathering_id: str, decision: Callable[[Gathering], Iterable[Event]]
    ) -> Gathering:
        async def attempt(gathering: Gathering) -> Gathering:
            for event in [*decision(gathering)]:
                gathering = await self.commit(gathering, event)
            return gathering

        return await self.exclusively(gathering_id, attempt)

    async def exclusively(
        self, gathering_id: str, attempt: Callable[[Gathering], Awaitable[T]]
    ) -> T:
        """Make an attempt on the latest version, and repeat it if another backend wrote first."""
        async with self._locks.setdefault(gathering_id, asyncio.Lock()):
            for _ in range(_TRIES):
                with suppress(ConflictError):
                    return await attempt(await self.open(gathering_id))
        raise RefusedError("stale_version")

    async def commit(
        self, gathering: Gathering, event: Event, rewritten: Mapping[int, Event] | None = None
    ) -> Gathering:
        may_exceed = isinstance(event, events.Disbanded | events.NamesErased)
        if gathering.version >= self._max_events and not may_exceed:
            raise RefusedError("room_too_long", limit=self._max_events)
        event = event.model_copy(update={"at": self._clock.now()})
        gathering = gathering.after(event)
        if rewritten:
            await self._store.rewrite(gathering, event, rewritten)
        else:
            await self._store.append(gathering, event)
        return gathering

    async def delete(self, gathering_id: str, if_idle_since: float | None = None) -> None:
        await self._store.delete(gathering_id, if_idle_since)
        self._known.pop(gathering_id, None)
