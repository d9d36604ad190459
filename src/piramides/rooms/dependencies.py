"""What a backend hands to the room service. Tests hand it a list, a script and a fake clock."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from piramides.bots.coach import Hands, Hint
from piramides.rooms.events import Event
from piramides.rooms.gatherings import events as gathering_events
from piramides.rooms.gatherings.gathering import Gathering
from piramides.rooms.room import Room
from piramides.rooms.summary import SummaryRow
from piramides.rules import Move, View

Stream = Room | Gathering
"""What a list of events comes to. The store keeps both kinds in the same way."""
AnyEvent = Event | gathering_events.Event

_SECONDS_A_TIMER_MAY_BE_LATE = 5


class Store(Protocol):
    """Keeps rooms' events. Any method may raise `RefusedError("store_failed")`."""

    async def append(self, room: Stream, event: AnyEvent) -> None:
        """Store the event that led to this version, and its row, or raise `ConflictError`.

        A store that is short of space may refuse it.
        """

    async def rewrite(self, room: Stream, event: AnyEvent, earlier: Mapping[int, AnyEvent]) -> None:
        """Append the event and overwrite those earlier versions, all at once or not at all."""

    async def rows(self, room_id: str, first: int = 1) -> list[tuple[int, str]]:
        """Return the version and the JSON of each of a room's events, from this version on."""

    async def summarise(self, room: Room) -> None:
        """Store the row of a room that has none."""

    async def summaries(self, room_ids: Sequence[str]) -> dict[str, SummaryRow]:
        """Return the stored row of each of these rooms that has one."""

    async def load(self, room_id: str) -> Room | None:
        """Rebuild a room from its events, or raise `DamagedRoomError`."""

    async def room_with_code(self, code: str) -> str | None:
        """Return the id of the waiting room that has this short code."""

    async def idle_since(self, moment: float) -> list[str]:
        """Return the ids of the rooms whose last event is older, and whose clock is not running."""

    async def delete(self, room_id: str, if_idle_since: float | None = None) -> None:
        """Remove a room, with its row and its short code. Given a time, keep one changed since."""

    async def erase_deleted(self) -> None:
        """Overwrite any copy of a deleted room that `delete` could not yet reach."""


class Alarms(Protocol):
    """Finds the rooms whose `due_at` has come, and loads none. It may raise as a `Store` does."""

    async def due(self, moment: float) -> list[str]: ...

    async def last_pulse(self) -> float:
        """Return the latest time up to which some backend has kept every room's clock."""

    async def pulse(self, moment: float) -> None: ...


class Sighting(NamedTuple):
    """A device was seen so many seconds ago, and counted as present for so many from then."""

    key: str
    ago: float
    lasts: float


class Standing(NamedTuple):
    """A room, as all the backends together know it. Its version is 0 if it does not exist."""

    version: int
    sightings: list[Sighting]


class Peers(Protocol):
    """The other backends that serve the same rooms. It may raise as a `Store` does."""

    async def standings(self, room_ids: Sequence[str]) -> dict[str, Standing]:
        """Describe each of these rooms, with everything that was stored before this call."""

    async def report(self, sightings: Mapping[str, Sequence[Sighting]]) -> None:
        """Tell them, by room, which devices have been seen here."""


class Thinker(Protocol):
    """Runs bots, wherever this backend can do so without holding up its rooms."""

    async def check_level(self, level: str) -> None:
        """Raise `SetupError` if a bot of this level cannot play on this backend."""

    async def move(self, level: str, view: View) -> Move:
        """Choose a bot's move."""

    async def hint(self, view: View, open_hands: Hands | None) -> Hint:
        """Ask the coach for a move and its reason. It is told the hands if everyone sees them."""


class Clock:
    """The system's time."""

    def now(self) -> float:
        """Return the time of day, for what is stored."""
        return time.time()

    def monotonic(self) -> float:
        """Return a time that never goes back, for measuring waits."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def overslept(self, seconds: float) -> bool:
        """Sleep, and return whether the computer itself was asleep or frozen meanwhile."""
        began = self.now()
        await self.sleep(seconds)
        return self.now() - began > seconds + _SECONDS_A_TIMER_MAY_BE_LATE
