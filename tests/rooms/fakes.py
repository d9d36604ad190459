"""A room service with a list for a store, a script for a thinker and a clock that tests turn."""

import asyncio
import json
import secrets
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field, replace

import pytest

from piramides import STANDARD_DECK, GameError, Rules, bots
from piramides.bots.levels import takes_a_budget
from piramides.rooms import commands
from piramides.rooms.deal import NewSeat
from piramides.rooms.dependencies import Clock
from piramides.rooms.errors import ConflictError, RefusedError
from piramides.rooms.events import Options
from piramides.rooms.room import Room
from piramides.rooms.service import RoomService
from piramides.rooms.stored import room_from_rows
from piramides.rooms.summary import SummaryRow
from piramides.rooms.timing import Timing
from piramides.rules import Deck
from tests.hosting import HUMAN, OPEN, StackedDealer


@contextmanager
def refused(code):
    with pytest.raises(GameError) as raised:
        yield
    assert raised.value.code == code


async def settle():
    """Let every task run until it waits for the clock."""
    for _ in range(20):
        await asyncio.sleep(0)


def _due_at(stream):
    return isinstance(stream, Room) and stream.due_at


class ListStore:
    def __init__(self):
        self.events = []
        self.summary_rows, self.loads = {}, 0
        self.pulsed_at = 0
        self.is_down = False

    async def append(self, room, event):
        await asyncio.sleep(0)  # As a real one does, it lets other requests run meanwhile.
        if self.is_down:
            raise RefusedError("store_failed")
        has_version = any(
            (old.id, old.version) == (room.id, room.version) for old, _ in self.events
        )
        if has_version or await self.room_with_code(room.code or "none") not in (None, room.id):
            raise ConflictError
        self.events.append((room, event.model_dump_json()))
        await self.summarise(room)

    async def rewrite(self, room, event, earlier):
        await self.append(room, event)
        for index, (old, _) in enumerate(self.events):
            if old.id == room.id and old.version in earlier:
                self.events[index] = old, earlier[old.version].model_dump_json()

    async def rows(self, room_id, first=1):
        own = ((room.version, body) for room, body in self.events if room.id == room_id)
        return [row for row in own if row[0] >= first]

    async def summarise(self, room):
        if isinstance(room, Room):
            self.summary_rows[room.id] = SummaryRow.of(room)

    async def summaries(self, room_ids):
        return {one: self.summary_rows[one] for one in room_ids if one in self.summary_rows}

    async def load(self, room_id):
        self.loads += 1
        rows = await self.rows(room_id)
        return room_from_rows(room_id, rows) if rows else None

    async def room_with_code(self, code):
        return next((room.id for room, _ in self._latest() if room.code == code), None)

    async def idle_since(self, moment):
        unclocked = ((room, body) for room, body in self._latest() if not _due_at(room))
        return [room.id for room, body in unclocked if json.loads(body)["at"] < moment]

    async def delete(self, room_id, if_idle_since=None):
        if if_idle_since and room_id not in await self.idle_since(if_idle_since):
            return
        self.events = [row for row in self.events if row[0].id != room_id]
        self.summary_rows.pop(room_id, None)

    async def erase_deleted(self):
        pass

    async def due(self, moment):
        if self.is_down:
            raise RefusedError("store_failed")
        return [room.id for room, _ in self._latest() if (at := _due_at(room)) and at <= moment]

    async def last_pulse(self):
        return self.pulsed_at

    async def pulse(self, moment):
        self.pulsed_at = moment

    def _latest(self):
        return {row[0].id: row for row in self.events}.values()


class FakeClock(Clock):
    def __init__(self):
        self._now = 1_800_000_000.0
        self._alarms = {}

    def now(self):
        return self._now

    def monotonic(self):
        return self._now

    async def sleep(self, seconds):
        alarm = asyncio.Event()
        self._alarms[alarm] = self._now + seconds
        await alarm.wait()

    async def advance(self, seconds):
        end = self._now + seconds
        await settle()
        while due := [alarm for alarm, at in self._alarms.items() if at <= end]:
            alarm = min(due, key=self._alarms.get)
            self._now = max(self._now, self._alarms.pop(alarm))
            alarm.set()
            await settle()
        self._now = end


@dataclass
class SeededThinker:
    """Our own bots, made repeatable. It plays the moves in `script` first."""

    script: list[str] = field(default_factory=list)
    views: list = field(default_factory=list)
    """Each one that it was handed."""

    async def check_level(self, level):
        pass

    async def move(self, level, view):
        self.views.append(view)
        if self.script:
            return view.check(self.script.pop(0))
        playouts = 3000 if takes_a_budget(level) else None
        return bots.create(level, len(view.history), playouts=playouts).choose(view)

    async def hint(self, view, open_hands):
        self.views.append(view)
        return bots.hint(view, seed=1, playouts=500, open_hands=open_hands)


@dataclass(eq=False)
class Inbox:
    """A subscriber that keeps what it is sent."""

    is_page: bool = True
    states: list = field(default_factory=list)
    presences: list = field(default_factory=list)
    closed_with: str | None = None
    subscription: AsyncExitStack = field(default_factory=AsyncExitStack)

    def send(self, message):
        if message.type == "state":
            self.states.append(message.state)
        else:
            self.presences.append(message)

    def close(self, reason):
        self.closed_with = reason.code

    async def leave(self):
        await self.subscription.aclose()


class World:
    """A service and its fakes. Seat 0 starts with the Taxi (k3 y3 g3), the Bee and the Frog."""

    def __init__(self, rng=None, **options):
        self.store, self.clock, self.thinker = ListStore(), FakeClock(), SeededThinker()
        self.tokens = {}
        self.rng = rng or StackedDealer()
        self._options = options
        self.rooms = self.backend()

    def backend(self, timing=None):
        """Another service on the same store, with nothing in memory."""
        parts = self.store, self.thinker, self.clock, self.rng, timing or Timing()
        return RoomService(*parts, alarms=self.store, **self._options)

    def game(self, viewer):
        """The whole truth, which no device may have."""
        return self.rooms.registry.loaded[viewer.room_id].room.play.game

    async def room(self, *seats, rules=None, deck=STANDARD_DECK, **options):
        wanted = [NewSeat(**seat) for seat in seats]
        made = await self.rooms.create(wanted, Options(**options), rules or Rules(), Deck(deck))
        return await self._holding(made.id, made.token)

    async def join(self, viewer, name="Luis"):
        joined = await self.rooms.join(viewer.room_id, commands.Joining(name=name))
        return await self._holding(viewer.room_id, joined.token)

    async def claim(self, viewer, secret):
        joined = await self.rooms.claim_seat(viewer.room_id, commands.SeatClaim(secret=secret))
        return await self._holding(viewer.room_id, joined.token)

    async def offer(self, viewer, seat):
        secret = secrets.token_hex(16)
        await self.rooms.run(viewer, commands.OfferASeat(seat=seat, secret=secret))
        return secret

    async def delete(self, viewer):
        await self.rooms.delete(viewer.room_id, self.tokens[viewer.key])

    async def listed(self, *viewers):
        held = {viewer.room_id: [self.tokens[viewer.key]] for viewer in viewers}
        return (await self.rooms.summaries(held)).found

    async def _holding(self, room_id, token):
        viewer = await self.rooms.identify(room_id, token)
        self.tokens[viewer.key] = token
        return viewer

    async def pair(self, **options):
        """Two people on two devices, with the game started."""
        ana = await self.room(HUMAN | {"name": "Ana"}, OPEN, **options)
        return ana, await self.join(ana)

    async def spectator(self, viewer):
        return await self.rooms.identify(viewer.room_id, None)

    async def public(self, viewer):
        """The state of the viewer's room, read with no effect on who is present."""
        return await self.rooms.state(await self.spectator(viewer))

    async def move(self, viewer, move):
        version = (await self.public(viewer)).version
        return await self.rooms.run(viewer, commands.Moving(version=version, move=move))

    async def take_back(self, viewer):
        version = (await self.public(viewer)).version
        return await self.rooms.run(viewer, commands.AskTakeBack(version=version))

    async def news(self, viewer):
        return [(one.kind, one.seat) for one in (await self.public(viewer)).news]

    async def rematch(self, viewer):
        """Offer or accept one, and return the same device's viewer of the new room."""
        return replace(viewer, room_id=(await self.rooms.rematch(viewer)).rematch)

    async def subscribe(self, viewer, is_page=True):
        inbox = Inbox(is_page)
        await inbox.subscription.enter_async_context(self.rooms.subscription(viewer, inbox))
        return inbox
