"""Keeping the rooms' clocks: ending turns that have run out, and waking unwatched bots."""

import asyncio
import logging
import math

from piramides.rooms import events
from piramides.rooms.bot_turns import BotTurns
from piramides.rooms.dependencies import Alarms, Clock, Thinker
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event
from piramides.rooms.play import table_of
from piramides.rooms.registry import Registry
from piramides.rooms.room import Room
from piramides.rooms.timing import Timing

_LEVEL_THAT_MOVES = "easy"
_TIMEOUTS_BEFORE_RESIGNING = 2
_ROOMS_AT_ONCE = 20
_LASTING_REFUSALS = ("no_such_room", "room_damaged", "room_too_long")

_log = logging.getLogger("piramides")


class Timekeeper:
    """Every backend runs one. If two end the same turn, the store takes one event."""

    def __init__(
        self,
        rooms: Registry,
        bots: BotTurns,
        thinker: Thinker,
        clock: Clock,
        timing: Timing,
        alarms: Alarms | None,
    ) -> None:
        self._rooms, self._bots, self._thinker = rooms, bots, thinker
        self._clock, self._timing = clock, timing
        self._alarms = alarms or _AlarmsInMemory(rooms)
        self._outage: tuple[float, float] | None = None
        """From when to when no backend ran, before this one last began to."""
        self._pulsed_at = -math.inf
        self._stuck: set[str] = set()

    async def run(self) -> None:
        while True:
            try:
                await self._keep_time()
            except RefusedError:  # While the store is down, nobody can move either.
                self._outage = None
            if await self._clock.overslept(self._timing.alarm):
                self._outage = None

    async def _keep_time(self) -> None:
        now = self._clock.now()
        if not self._outage or now < self._outage[1]:  # The time of day may have been set back.
            self._outage = await self._alarms.last_pulse(), now
        outage = self._outage
        due = [room for room in await self._alarms.due(now) if room not in self._stuck]
        for start in range(0, len(due), _ROOMS_AT_ONCE):
            rooms = due[start : start + _ROOMS_AT_ONCE]
            await asyncio.gather(*(self._attend(room, outage) for room in rooms))
        # Only now, or a second outage would hide the first from the rooms still to be seen to.
        if not 0 <= now - self._pulsed_at < self._timing.pulse:
            await self._alarms.pulse(now)
            self._pulsed_at = now

    async def _attend(self, room_id: str, outage: tuple[float, float]) -> None:
        try:
            before = (live := await self._rooms.open(room_id)).room
            if isinstance(self._alarms, _AlarmsInMemory):
                outage = outage[0], max(outage[1], live.loaded_at)
            if before.deadline and before.deadline <= self._clock.now():
                ending = [_time_owed(before, *outage) or await self._timeout(before)]
                await self._rooms.change(live, lambda now: ending if _is_same(now, before) else [])
            self._bots.start_if_due(live)
        except RefusedError as refusal:
            if refusal.code not in _LASTING_REFUSALS:
                raise
            self._stuck.add(room_id)
        except Exception:  # One room's fault must not stop every other clock.
            _log.exception("A room's clock has stopped.")
            self._stuck.add(room_id)

    async def _timeout(self, room: Room) -> Event:
        play = table_of(room.play)
        turns, seat = play.turns, play.game.turn
        if room.seating.seats[seat].level or room.seating.seats[seat].stand_in:
            return events.TakeBackRefused()  # The bot was waiting for its answer.
        rounds_ago = range(1, _TIMEOUTS_BEFORE_RESIGNING + 1)
        if all(turns.was_timed_out(turns.count - ago * turns.players) for ago in rounds_ago):
            return events.Resigned(seat=seat, timed_out=True)
        move = await self._thinker.move(_LEVEL_THAT_MOVES, play.game.view(seat))
        return play.checked([seat], str(move)).model_copy(update={"timed_out": True})


def _time_owed(room: Room, down_at: float, up_at: float) -> Event | None:
    """Give back the part of an outage that fell in a turn which ran out in it."""
    if room.deadline and down_at < room.deadline < up_at:
        return events.TimeGivenBack(seconds=up_at - max(down_at, room.turn_began_at))
    return None


def _is_same(room: Room, earlier: Room) -> bool:
    return room.stands_as(earlier) and room.deadline == earlier.deadline


class _AlarmsInMemory:
    """For a backend that runs only while its page is open, and so only for the rooms opened."""

    def __init__(self, rooms: Registry) -> None:
        self._loaded = rooms.loaded

    async def due(self, moment: float) -> list[str]:
        rooms = (live.room for live in self._loaded.values())
        return [room.id for room in rooms if (room.due_at or math.inf) <= moment]

    async def last_pulse(self) -> float:
        return 0  # When the page closed is not known, so a turn that ran out starts again.

    async def pulse(self, moment: float) -> None:
        pass
