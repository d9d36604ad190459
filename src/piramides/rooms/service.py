"""Everything that can be done with a room. Each host calls this, and copies none of it."""

import contextlib
import random
import re
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from functools import partial

from piramides.formats import Record
from piramides.rooms import commands, events, models, scene, state, take_back, tokens
from piramides.rooms.bot_turns import BotTurns
from piramides.rooms.commands import NewSeat
from piramides.rooms.dependencies import Clock, Store, Thinker
from piramides.rooms.errors import DamagedRoomError, RefusedError
from piramides.rooms.events import Event, Options
from piramides.rooms.live import LiveRoom, Subscriber
from piramides.rooms.registry import Command, Registry
from piramides.rooms.room import Room
from piramides.rooms.state import Viewer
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
    ) -> None:
        self.timing = timing
        self.registry = Registry(store, clock, rng, timing, max_events)
        self._store = store
        self._thinker = thinker
        self._clock = clock
        self._rng = rng
        self._bots = BotTurns(self.registry, thinker, clock, timing)

    # Getting a seat.

    async def create(
        self, seats: Sequence[NewSeat], options: Options, rules: Rules, deck: Deck
    ) -> models.Hosting:
        """Make a room. The token is the host's, and holds every `human` seat."""
        token = tokens.new_token(self._rng)
        key = tokens.key_of(token)
        taken = commands.first_seats(seats, key)
        created = commands.create(taken, key, options, rules, deck, self._rng)
        for level in {seat.level for seat in taken if seat.level}:
            await self._thinker.check_level(level)
        live = await self.registry.create(created)
        await self._mark_present_and_resume(live, key)
        return models.Hosting(id=live.room.id, token=token)

    async def find_by_code(self, code: str) -> str:
        """Return the id of the waiting room with this short code, however it was spaced."""
        room_id = await self._store.room_with_code(re.sub("[^0-9]", "", code))
        if room_id is None:
            raise RefusedError("no_such_code")
        return room_id

    async def join(
        self, room_id: str, name: str, request_id: str | None = None, picture: str = ""
    ) -> models.Joined:
        """Take the first open seat. A retry with the same `request_id` gets the same answer."""
        live = await self.registry.open(room_id)
        token = self._issue_token(live, live.room.salt, request_id)
        key = tokens.key_of(token)
        await self._change(live, lambda room: commands.join(room, key, name, picture))
        joined = models.Joined(seat=live.room.seats_of(key)[0], token=token)
        await self._mark_present_and_resume(live, key)
        return joined

    async def claim_seat(
        self, room_id: str, secret: str, request_id: str | None = None
    ) -> models.Joined:
        """Take the seat that a link offers, here and in any rematch that has followed."""
        live = await self.registry.open(room_id)
        token = self._issue_token(live, live.room.salt + tokens.key_of(secret), request_id)
        key, oldest = tokens.key_of(token), self._clock.now() - self.timing.transfer
        old_seats = live.room.seats
        await self._change(live, lambda room: commands.accept_transfer(room, key, secret, oldest))
        seat = live.room.seats_of(key)[0]
        follow = partial(commands.follow_transfer, seat=seat, old=old_seats[seat].key, new=key)
        later: LiveRoom | None = live
        while later and (later := await self._rematch_of(later)):
            await self._change(later, follow)
        return models.Joined(seat=seat, token=token)

    async def identify(self, room_id: str, token: str | None, seat: int | None = None) -> Viewer:
        """Check a device's token, and that the seat it asks for is its own.

        Without a token, the viewer is a spectator.
        """
        live = await self.registry.open(room_id)
        key = None if token is None else commands.check_known(live.room, tokens.key_of(token))
        live.unused_keys -= {key}
        if seat is not None:
            commands.check_seat(live.room, commands.check_known(live.room, key), seat)
        return Viewer(room_id, key, seat)

    async def departure(self, room_id: str, token: str) -> models.Departure | None:
        """Return why this token no longer holds a seat, if it ever did."""
        return (await self.registry.open(room_id)).room.departures.get(tokens.key_of(token))

    # Looking.

    async def state(self, viewer: Viewer) -> models.State:
        """Describe the room. A player who looks is present, and gets their seat back from a bot."""
        live = await self._open(viewer)
        if viewer.key:
            await self._mark_present_and_resume(live, viewer.key)
        return live.state(viewer)

    async def poll(self, viewer: Viewer) -> models.Snapshot:
        """Stand in for a page's subscription, where the network allows none."""
        live = await self.registry.open(viewer.room_id)
        live.polled_at = self._clock.monotonic()
        if viewer.key:
            await self._mark_present_and_resume(live, viewer.key, is_page=True)
        return models.Snapshot(state=live.state(viewer), presence=live.presence())

    @contextlib.asynccontextmanager
    async def subscription(self, viewer: Viewer, subscriber: Subscriber) -> AsyncIterator[None]:
        """Send the viewer's state now, and again after each change, until the block ends."""
        live = await self.registry.open(viewer.room_id)
        live.subscribe(subscriber, viewer)
        try:
            if viewer.key:
                await self._give_seats_back(live, viewer.key, even_if_left=not subscriber.is_page)
            yield
        finally:
            live.unsubscribe(subscriber)

    async def deck(self, viewer: Viewer) -> list[models.Card]:
        return scene.cards((await self._open(viewer)).room.play.game.deck)

    async def record(self, viewer: Viewer) -> Record:
        """Return the record, with all its secrets, once the game has ended."""
        room = (await self._open(viewer)).room
        record = room.record()
        if not room.has_ended:
            raise RefusedError("not_over")
        return record

    async def summaries(self, room_ids: Sequence[str]) -> list[models.Summary]:
        """Summarise those of the rooms that exist. This makes nobody present."""
        summaries = []
        for room_id in room_ids:
            try:
                if live := await self.registry.find(room_id):
                    rematch = await self._rematch_of(live)
                    summaries.append(state.summary(live.room, rematch.room if rematch else None))
            except DamagedRoomError:
                summaries.append(state.damaged_summary(room_id))
        return summaries

    # Playing.

    async def move(self, viewer: Viewer, version: int, move: str) -> models.State:
        """Play a move, if the room is still at this version."""
        try:
            return await self._act(
                viewer, lambda room, key: commands.move(room, key, version, move)
            )
        finally:
            # Not before the move, or the player's return would itself make the version stale.
            if viewer.key:
                await self._give_seats_back(await self._open(viewer), viewer.key)

    async def hint(self, viewer: Viewer) -> models.Hint:
        room = (await self._open(viewer)).room
        view = room.game.view(room.game.turn)
        commands.check_turn(room, commands.check_known(room, viewer.key))
        if not room.allows_hints:
            raise RefusedError("hints_off")
        return scene.hint(view, await self._thinker.hint(view, room.open_hands))

    async def ask_take_back(self, viewer: Viewer, version: int) -> models.State:
        return await self._act(viewer, lambda room, key: take_back.ask(room, key, version))

    async def answer_take_back(self, viewer: Viewer, turns: int, agree: bool) -> models.State:
        return await self._act(viewer, lambda room, key: take_back.answer(room, key, turns, agree))

    # Changing who plays.

    async def seat_bot(self, viewer: Viewer, seat: int, level: str) -> models.State:
        await self._thinker.check_level(level)
        return await self._act(viewer, lambda room, key: commands.seat_bot(room, key, seat, level))

    async def remove_player(self, viewer: Viewer, seat: int, version: int) -> models.State:
        return await self._act(viewer, partial(commands.remove_player, seat=seat, version=version))

    async def rename(self, viewer: Viewer, seat: int, name: str, picture: str) -> models.State:
        return await self._act(
            viewer, partial(commands.rename, seat=seat, name=name, picture=picture)
        )

    async def leave(self, viewer: Viewer) -> models.State:
        """Give up the device's seats: for good before the game, and to a bot during it."""
        live = await self._open(viewer)
        key = commands.check_known(live.room, viewer.key)
        for _ in live.room.seats_of(key):
            await self._change(live, lambda room: commands.leave(room, key))
        return live.state(viewer)

    async def call_stand_in(self, viewer: Viewer) -> models.State:
        """Have a bot play for the absent player on turn."""
        live = await self._open(viewer)
        return await self._act(
            viewer, lambda room, key: commands.stand_in(room, key, live.is_overdue())
        )

    async def offer_seat(self, viewer: Viewer, seat: int) -> str:
        """Return a secret with which another device can claim this seat, once."""
        secret = tokens.new_token(self._rng)
        await self._act(viewer, lambda room, key: commands.offer_transfer(room, key, seat, secret))
        return secret

    async def reissue_seat(self, viewer: Viewer, seat: int) -> str:
        """Like `offer_seat`, for the host to offer someone else's. Everyone is told."""
        secret = tokens.new_token(self._rng)
        await self._act(viewer, partial(commands.reissue, seat=seat, secret=secret))
        return secret

    # Ending.

    async def stop(self, viewer: Viewer) -> models.State:
        return await self._act(viewer, commands.stop)

    async def rematch(self, viewer: Viewer) -> models.State:
        """Accept the rematch that follows this game, or offer one. The state names its room."""
        live = await self._open(viewer)
        key = commands.check_known(live.room, viewer.key)
        rematch = await self._find_or_offer_rematch(live, key)
        while rematch.room.has_ended:
            rematch = await self._find_or_offer_rematch(rematch, key)
        if not rematch.room.knows(key):  # They declined it before, so they take an open seat.
            seat = live.room.seats[live.room.seats_of(key)[0]]
            await self._change(
                rematch, lambda room: commands.join(room, key, seat.name, seat.picture)
            )
        await self.accept_rematch(replace(viewer, room_id=rematch.room.id))
        return replace(live.state(viewer), rematch=rematch.room.id)

    async def accept_rematch(self, viewer: Viewer) -> models.State:
        """Take the seats that this room keeps for the viewer."""
        return await self._act(viewer, commands.accept_rematch)

    async def delete(self, viewer: Viewer) -> None:
        room = (await self._open(viewer)).room
        commands.check_host(room, commands.check_known(room, viewer.key))
        await self.registry.delete(room.id)

    async def delete_even_if_damaged(self, room_id: str, token: str | None) -> None:
        """Like `delete`. A damaged room has no sure host, so any of its players may delete it."""
        try:
            await self.delete(await self.identify(room_id, token))
        except DamagedRoomError as damage:
            if not token or (damage.keys and tokens.key_of(token) not in damage.keys):
                raise RefusedError("bad_token") from None
            await self.registry.delete(room_id)

    async def reload(self, room_id: str) -> None:
        """Catch up with a room that another host has changed in the same store."""
        if live := self.registry.loaded.get(room_id):
            await self.registry.reload(live)
            self._bots.start_if_due(live)

    async def run_maintenance(self, retention_days: float | None = None) -> None:
        """Do the periodic work until cancelled: notice absences, unload rooms, delete old ones."""
        try:
            while True:
                with contextlib.suppress(RefusedError):  # The store is down: try next time.
                    await self._purge(retention_days)
                for _ in range(_SWEEPS_PER_PURGE):
                    await self._clock.sleep(self.timing.sweep)
                    self.registry.sweep()
        finally:
            self._bots.stop()

    def _issue_token(self, live: LiveRoom, salt: str, request_id: str | None) -> str:
        """Return a new seat's token, which is the same for a retry of the same request.

        A short id can be guessed, so it counts as a retry only until its token is first used.
        """
        token = tokens.token_for_request(salt, request_id, self._rng)
        if not request_id or len(request_id) >= tokens.UNGUESSABLE_LENGTH:
            return token
        key, room = tokens.key_of(token), live.room
        if key in room.departures or (key in room.keys and key not in live.unused_keys):
            return tokens.new_token(self._rng)
        if room.open_seat() is not None or room.transfer_offers:  # Or the request will be refused.
            live.unused_keys.add(key)
        return token

    async def _rematch_of(self, live: LiveRoom) -> LiveRoom | None:
        try:
            return await self.registry.find(live.room.rematch) if live.room.rematch else None
        except DamagedRoomError:
            return None

    async def _find_or_offer_rematch(self, live: LiveRoom, key: str) -> LiveRoom:
        """Return the room's rematch, or a new one if that has no place for this device."""
        async with live.lock:
            if live.is_deleted:
                raise RefusedError("no_such_room")
            seats = live.room.seats_of(key)
            if old := await self._rematch_of(live):
                has_a_place = old.room.knows(key) or (seats and old.room.open_seat() is not None)
                if has_a_place and (old.room.is_full or not old.room.stopped):
                    return old
            new = await self.registry.create(commands.offer_rematch(live.room, key, self._rng))
            try:
                offered = events.Rematched(room=new.room.id, seat=seats[0] if seats else None)
                await self.registry.commit(live, offered)
            except RefusedError:
                # Nobody knows its id, so nobody could delete the names in it.
                await self.registry.delete(new.room.id)
                raise
            return new

    async def _purge(self, retention_days: float | None) -> None:
        if retention_days:
            oldest = self._clock.now() - retention_days * _SECONDS_PER_DAY
            for room_id in await self._store.idle_since(oldest):
                if room_id not in self.registry.loaded:
                    await self.registry.delete(room_id)
        await self._store.erase_deleted()

    async def _open(self, viewer: Viewer) -> LiveRoom:
        """Open the viewer's room, and note that the viewer is present."""
        live = await self.registry.open(viewer.room_id)
        if viewer.key:
            live.mark_present(viewer.key)
        return live

    async def _act(
        self, viewer: Viewer, command: Callable[[Room, str], Event | None]
    ) -> models.State:
        """Run a command for the viewer's device, and return its new state."""
        live = await self._open(viewer)
        # The key is checked again, since a seat can move away while a request waits for the lock.
        await self._change(live, lambda room: command(room, commands.check_known(room, viewer.key)))
        return live.state(viewer)

    async def _change(self, live: LiveRoom, command: Command) -> None:
        try:
            await self.registry.change(live, command)
        finally:
            self._bots.start_if_due(live)

    async def _mark_present_and_resume(
        self, live: LiveRoom, key: str, is_page: bool = False
    ) -> None:
        live.mark_present(key, is_page)
        await self._give_seats_back(live, key, even_if_left=not is_page)
        live.publish_presence()

    async def _give_seats_back(self, live: LiveRoom, key: str, even_if_left: bool = True) -> None:
        """Dismiss any bot that stands in for this device, and let paused bots go on."""
        if commands.come_back(live.room, key, even_if_left):
            # If this cannot be stored, the stand-in stays, and the room can still be read.
            with contextlib.suppress(RefusedError):
                await self._change(live, lambda room: commands.come_back(room, key, even_if_left))
        self._bots.start_if_due(live)
