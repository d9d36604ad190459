"""Everything that can be done with a room. Each backend calls this, and copies none of it."""

import asyncio
import contextlib
import random
import re
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from piramides.formats import Record
from piramides.rooms import commands, models, practice, reading, scene, scene_models, tokens
from piramides.rooms.attendance import ANY_PAGE
from piramides.rooms.bot_turns import BotTurns
from piramides.rooms.deal import NewSeat, deal, first_seats
from piramides.rooms.decide import decide
from piramides.rooms.dependencies import Alarms, Clock, Peers, Store, Thinker
from piramides.rooms.erasure import Erasures
from piramides.rooms.errors import DamagedRoomError, RefusedError
from piramides.rooms.events import Options
from piramides.rooms.gatherings.ledger import Ledger
from piramides.rooms.gatherings.models import RunningScore
from piramides.rooms.gatherings.service import Gatherings
from piramides.rooms.gatherings.tables import Tables
from piramides.rooms.live import LiveRoom, Subscriber
from piramides.rooms.play import table_of
from piramides.rooms.registry import Registry
from piramides.rooms.rematches import Rematches
from piramides.rooms.state import Viewer
from piramides.rooms.timekeeper import Timekeeper
from piramides.rooms.timing import Timing
from piramides.rules import Deck, Rules

MAX_EVENTS = 20_000
_SECONDS_PER_DAY = 24 * 60 * 60
_SWEEPS_PER_PURGE = 300


class RoomService:
    """The use cases of rooms. Most take a `Viewer`, which comes from `identify`.

    A refusal is a `GameError` with a code. `rng` deals the cards and makes the secrets.
    """

    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        clock: Clock,
        rng: random.Random,
        timing: Timing,
        max_events: int = MAX_EVENTS,
        peers: Peers | None = None,
        alarms: Alarms | None = None,
    ) -> None:
        self.timing = timing
        self.registry = Registry(store, clock, rng, timing, max_events, peers)
        self._store = store
        self._thinker = thinker
        self.clock = clock
        self._rng = rng
        self._bots = BotTurns(self.registry, thinker, clock, timing, peers is not None)
        self._timekeeper = Timekeeper(self.registry, self._bots, thinker, clock, timing, alarms)
        self._ledger = ledger = Ledger(store, clock, rng, max_events)
        self._erasures = Erasures(self.registry, ledger)
        self._peers = peers
        self._rematches = Rematches(self.registry, ledger, rng)
        tables = Tables(ledger, self.registry, self._bots, clock, rng)
        self.gatherings = Gatherings(ledger, tables, self.registry, clock, rng, timing)

    # Getting a seat.

    async def create(
        self, seats: Sequence[NewSeat], options: Options, rules: Rules, deck: Deck
    ) -> models.Hosting:
        """Make a room. The token is the host's, and holds every `human` seat."""
        token = tokens.new_token(self._rng)
        key = tokens.key_of(token)
        taken = first_seats(seats, key)
        created = deal(taken, key, options, rules, deck, self._rng)
        for level in {seat.level for seat in taken if seat.level}:
            await self._thinker.check_level(level)
        live = await self.registry.create(created)
        await self._welcome(live, key)
        return models.Hosting(id=live.room.id, token=token)

    async def find_by_code(self, code: str) -> str:
        """Return the id of the waiting room or the gathering with this code, however spaced."""
        room_id = await self._store.room_with_code(re.sub("[^0-9]", "", code))
        if room_id is None:
            raise RefusedError("no_such_code")
        if tokens.GATHERING_ID.fullmatch(room_id):
            await self.gatherings.check_code(room_id)
        return room_id

    async def join(self, room_id: str, joining: commands.Joining) -> models.Joined:
        """Take the first open seat. A retry with the same `request_id` gets the same answer."""
        live = await self.registry.open(room_id)
        token = tokens.token_for_request(live.room.salt, joining.request_id, self._rng)
        await self._decide(live, key := tokens.key_of(token), joining)
        joined = models.Joined(seat=live.room.seating.seats_of(key)[0], token=token)
        await self._welcome(live, key)
        return joined

    async def claim_seat(self, room_id: str, claim: commands.SeatClaim) -> models.Joined:
        """Take the seat that a link offers, here and in any rematch that has followed."""
        live = await self.registry.open(room_id)
        salt = live.room.salt + tokens.key_of(claim.secret)
        token = tokens.token_for_request(salt, claim.request_id, self._rng)
        await self._decide(live, key := tokens.key_of(token), claim)
        await self._rematches.follow_a_seat(live.room, key)
        return models.Joined(seat=live.room.seating.seats_of(key)[0], token=token)

    async def identify(self, room_id: str, token: str | None, seat: int | None = None) -> Viewer:
        """Check a device's token, and that the seat it asks for is its own.

        Without a token, the viewer is a spectator.
        """
        seating = (await self.registry.open(room_id)).room.seating
        key = None if token is None else seating.check_known(tokens.key_of(token))
        if seat is not None:
            seating.check_holds(seating.check_known(key), seat)
        return Viewer(room_id, key, seat)

    async def departure(self, room_id: str, token: str) -> models.Departure | None:
        """Return why this token no longer holds a seat, if it ever did."""
        seating = (await self.registry.open(room_id)).room.seating
        return seating.departures.get(tokens.key_of(token))

    # Looking.

    async def state(self, viewer: Viewer) -> models.State:
        """Describe the room. A player who looks is present, and gets their seat back from a bot."""
        live = await self.registry.held(viewer.room_id)
        if viewer.key:
            await self._welcome(live, viewer.key)
        return live.state(viewer)

    async def poll(self, viewer: Viewer) -> models.Snapshot:
        """Do what a page's subscription would, where the network allows none."""
        live = await self.registry.held(viewer.room_id)
        live.mark_present(ANY_PAGE, is_page=True)
        if viewer.key:
            await self._welcome(live, viewer.key, is_page=True)
        return models.Snapshot(state=live.state(viewer), presence=live.presence())

    @contextlib.asynccontextmanager
    async def subscription(self, viewer: Viewer, subscriber: Subscriber) -> AsyncIterator[None]:
        """Send the viewer's state now, and again after each change, until the block ends."""
        live = await self.registry.held(viewer.room_id)
        live.subscribe(subscriber, viewer)
        try:
            if viewer.key:
                await self._come_back(live, viewer.key, even_if_left=not subscriber.is_page)
            yield
        finally:
            live.unsubscribe(subscriber)

    async def deck(self, viewer: Viewer) -> list[scene_models.Card]:
        return scene.cards((await self._open(viewer)).room.play.game.deck)

    async def record(self, viewer: Viewer) -> Record:
        """Return the record, with all its secrets, once the game has ended."""
        room = (await self._open(viewer)).room
        record = room.record()
        if not room.has_ended:
            raise RefusedError("not_over")
        return record

    async def summaries(self, held: Mapping[str, Sequence[str]]) -> models.Summaries:
        """Summarise rooms for a device that has these tokens in each. It makes nobody present."""
        rows, damaged = await self.registry.summaries([*held])
        rematches, _ = await self.registry.summaries(
            [row.rematch for row in rows.values() if row.rematch]
        )
        now = self.clock.now()
        found = [
            row.shown_to(
                room, {*map(tokens.key_of, held[room])}, rematches.get(row.rematch or ""), now
            )
            for room, row in rows.items()
        ]
        gatherings = await self.gatherings.summaries(held)
        return models.Summaries(found=found, damaged=damaged, gatherings=gatherings)

    async def score(self, viewer: Viewer) -> RunningScore:
        """Return the table's running score. An organiser's tables have standings instead."""
        (room := (await self._open(viewer)).room).check_not_organised()
        return await self._rematches.score(room)

    async def hint(self, viewer: Viewer) -> scene_models.Hint:
        room = (await self._open(viewer)).room
        game = table_of(room.play).game
        room.check_playing()
        if game.turn not in room.seating.seats_of(viewer.key):
            raise RefusedError("not_your_turn")
        room.check_allows_hints()
        view = game.view(game.turn)
        return scene.hint(view, await self._thinker.hint(view, room.open_hands))

    async def reader(
        self, viewer: Viewer, with_distances: bool
    ) -> Callable[[], scene_models.Reading]:
        """Return the job that reads the table for the viewer's seat, or for a spectator."""
        room = (await self._open(viewer)).room
        view = table_of(room.play).game.view(viewer.seat_in(room))
        room.check_playing()
        if with_distances:
            room.check_allows_hints()
        return partial(reading.read, view, room.open_hands, with_distances)

    # Changing.

    async def run(
        self, viewer: Viewer, command: commands.Moving | commands.Resigning | commands.MemberCommand
    ) -> models.State:
        """Give a command as the viewer's device, and return its new state."""
        live = await self._open(viewer)
        key = live.room.seating.check_known(viewer.key)
        if isinstance(command, commands.SeatABot):
            await self._thinker.check_level(command.level)
        try:
            await self._decide(live, key, command)
            return live.state(viewer)
        finally:
            live.release_states()
            if isinstance(command, commands.Moving):
                await self._come_back(live, key)

    async def rematch(self, viewer: Viewer) -> models.State:
        """Accept the rematch that follows this game, or offer one. The state names its room."""
        live = await self._open(viewer)
        seating = live.room.seating
        rematch = await self._rematches.find_or_offer(live, key := seating.check_known(viewer.key))
        if not rematch.room.seating.knows(key):  # They declined it, so they take an open seat.
            seat = seating.seats[seating.places_of(key)[0]]
            await self._decide(rematch, key, commands.Joining(name=seat.name, picture=seat.picture))
        await self.run(replace(viewer, room_id=rematch.room.id), commands.AcceptARematch())
        return replace(live.state(viewer), rematch=rematch.room.id)

    async def play_on(self, viewer: Viewer, turns: int) -> models.Hosting:
        """Make a room that goes on from a turn of this one's game, once that has ended."""
        room, token = (await self._open(viewer)).room, tokens.new_token(self._rng)
        old_key, key = room.seating.check_known(viewer.key), tokens.key_of(token)
        live = await self.registry.create(practice.played_on(room, old_key, key, turns, self._rng))
        await self._welcome(live, key)
        return models.Hosting(id=live.room.id, token=token)

    async def delete(self, room_id: str, token: str | None) -> None:
        """Delete a room, for its host. A damaged one has no sure host, so any player may."""
        try:
            room = (live := await self.registry.open(room_id)).room
        except DamagedRoomError as damage:
            if not token or (damage.keys and tokens.key_of(token) not in damage.keys):
                raise RefusedError("bad_token") from None
            await self.registry.delete(room_id)
            return
        room.seating.check_host(room.seating.check_known(token and tokens.key_of(token)))
        await self._erasures.erase_the_invited(live)
        with contextlib.suppress(RefusedError):  # Deleting must work on a full disk.
            await self._rematches.keep_the_result(room)
        await self.registry.delete(room_id)
        await self._rematches.end_the_offer(room)
        await self._delete_if_empty(room.gathering)

    async def erase_names(self, room_id: str, token: str | None) -> None:
        """Erase the names of a device that has, or once had, a seat. See `Erasures.erase`."""
        await self._erasures.erase(room_id, tokens.key_of(token or ""))

    async def reload(self, *room_ids: str) -> None:
        """Catch up with rooms that another backend has changed in the same store."""
        if rooms := [live for one in room_ids if (live := self.registry.loaded.get(one))]:
            await self.registry.refresh(rooms)
            for live in rooms:
                self._bots.start_if_due(live)

    async def confer_with_peers(self) -> None:
        """Report who is here, and catch up with each followed room, in case word of it was lost."""
        loaded = self.registry.loaded
        await self.reload(*(room_id for room_id, live in loaded.items() if live.subscribers))
        seen = {one: due for one, live in loaded.items() if (due := live.sightings_to_report())}
        if seen and self._peers:
            await self._peers.report(seen)

    def end_subscriptions(self, reason: RefusedError) -> None:
        for live in self.registry.loaded.values():
            live.close_subscribers(reason)

    async def run_maintenance(self, retention_days: float | None = None) -> None:
        """Do the periodic work until cancelled: keep time, notice absences, unload and expire."""
        keeping_time = asyncio.create_task(self._timekeeper.run())
        try:
            while True:
                with contextlib.suppress(RefusedError):  # The store is down: try next time.
                    await self._purge(retention_days)
                for _ in range(_SWEEPS_PER_PURGE):
                    await self.clock.sleep(self.timing.sweep)
                    self.registry.sweep()
        finally:
            keeping_time.cancel()
            self._bots.stop()

    async def _purge(self, retention_days: float | None) -> None:
        if retention_days:
            oldest = self.clock.now() - retention_days * _SECONDS_PER_DAY
            for room_id in await self._store.idle_since(oldest):
                if tokens.GATHERING_ID.fullmatch(room_id):
                    await self._delete_if_empty(room_id, oldest)
                else:
                    await self.registry.expire(room_id, oldest)
        await self._store.erase_deleted()

    async def _delete_if_empty(self, gathering_id: str, if_idle_since: float | None = None) -> None:
        """A gathering lasts as long as any of its rooms."""
        with contextlib.suppress(DamagedRoomError):
            gathering = await self._ledger.find(gathering_id)
            if gathering and not any(await self.registry.summaries(gathering.rooms)):
                await self._ledger.delete(gathering_id, if_idle_since)

    async def _open(self, viewer: Viewer) -> LiveRoom:
        """Open the viewer's room, and note that the viewer is present."""
        live = await self.registry.held(viewer.room_id)
        if viewer.key:
            live.mark_present(viewer.key)
        return live

    async def _decide(self, live: LiveRoom, key: str, command: commands.Command) -> None:
        """Store what a command causes, and then do what follows from that."""
        before = live.room
        try:
            await self.registry.change(live, lambda room: decide(room, live.actor(key), command))
        finally:
            self._bots.start_if_due(live)
        room = live.room
        if room.stopped and not room.seating.is_full:
            await self._rematches.end_the_offer(room)
        if before.rematch and before.play.game.outcome and not room.has_ended:
            await self._rematches.call_off(before.rematch, before.play.game.outcome.winner)

    async def _welcome(self, live: LiveRoom, key: str, is_page: bool = False) -> None:
        live.mark_present(key, is_page)
        await self._come_back(live, key, even_if_left=not is_page)
        live.publish_presence()

    async def _come_back(self, live: LiveRoom, key: str, even_if_left: bool = True) -> None:
        """Dismiss any bot that stands in for this device, and let paused bots go on."""
        # There is seldom anything to do, and a look should not wait for the room's lock.
        if not live.room.seating.needs_nobody_back:
            # If this cannot be stored, the stand-in stays, and the room can still be read.
            with contextlib.suppress(RefusedError):
                await self._decide(live, key, commands.ComeBack(even_if_left=even_if_left))
        self._bots.start_if_due(live)
