"""A rematch is a new room, to which the old one leads."""

import random

from piramides.rooms import events
from piramides.rooms.deal import deal
from piramides.rooms.errors import ConflictError, DamagedRoomError, RefusedError
from piramides.rooms.events import Event, Seat
from piramides.rooms.live import LiveRoom
from piramides.rooms.registry import Registry
from piramides.rooms.room import Room


class Rematches:
    """Keeps each room in step with its rematch."""

    def __init__(self, rooms: Registry, rng: random.Random) -> None:
        self._rooms = rooms
        self._rng = rng

    async def find_or_offer(self, live: LiveRoom, key: str) -> LiveRoom:
        """Return the rematch, still to be played, that has a place for this device."""
        rematch = await self._rooms.exclusively(live, lambda: self._next(live, key))
        return await self.find_or_offer(rematch, key) if rematch.room.has_ended else rematch

    async def follow_a_seat(self, room: Room, key: str) -> None:
        """In every later game, give a device the seat that it has claimed in this one."""
        seating = room.seating
        if (old_key := seating.predecessors.get(key)) is None:
            return
        number, by_host = seating.seats_of(key)[0], seating.departures[old_key] == "seat_reissued"

        def follow(later: Room) -> list[Event]:
            held = later.seating.seats_of(old_key)
            # Whoever declined a rematch and then joined it may sit elsewhere.
            seats = [number] if number in held else [] if old_key in seating.keys else held
            return [events.Transferred(seat=one, key=key, by_host=by_host) for one in seats]

        while rematch := await self._find(room.rematch):
            await self._rooms.change(rematch, follow)
            room = rematch.room

    async def end_the_offer(self, rematch: Room) -> None:
        """Have the game before stop leading to this one, which was called off or deleted."""
        if earlier := await self._find(rematch.rematch_of):
            ended: list[Event] = [events.Rematched(room=None)]
            await self._rooms.change(
                earlier, lambda now: ended if now.rematch == rematch.id else []
            )

    async def call_off(self, rematch_id: str, withdrawn_by: int) -> None:
        """Stop a rematch that still waits for players, since the win before it was withdrawn."""
        if rematch := await self._find(rematch_id):
            stop: list[Event] = [events.Stopped(withdrawn_by=withdrawn_by)]
            await self._rooms.change(rematch, lambda now: stop if now.status == "waiting" else [])

    async def _find(self, room_id: str | None) -> LiveRoom | None:
        try:
            return await self._rooms.find(room_id) if room_id else None
        except DamagedRoomError:
            return None

    async def _next(self, live: LiveRoom, key: str) -> LiveRoom:
        """Return the room's rematch, or a new one if that has no place for this device."""
        seats = live.room.seating.places_of(key)
        if old := await self._find(live.room.rematch):
            seating = old.room.seating
            has_a_place = seating.knows(key) or (seats and old.room.open_seat() is not None)
            if has_a_place and (seating.is_full or not old.room.stopped):
                return old
        new = await self._rooms.create(self._deal_again(live.room, key))
        try:
            offered = events.Rematched(room=new.room.id, seat=seats[0] if seats else None)
            await self._rooms.commit(live, offered)
        except (RefusedError, ConflictError):
            # Nobody knows its id, so nobody could delete the names in it.
            await self._rooms.delete(new.room.id)
            raise
        return new

    def _deal_again(self, room: Room, key: str) -> events.Created:
        """Deal a game with this device as its host. Other people's seats wait for them."""
        if not room.has_ended:
            raise RefusedError("not_over")
        seats = [
            Seat(name="" if seat.stand_in else seat.name, level=seat.level)
            if seat.level
            else Seat(name=seat.name, picture=seat.picture, key=seat.key, invited=seat.key != key)
            for seat in room.seating.seats
        ]
        game = room.play.game
        created = deal(seats, key, room.options, game.rules, game.deck, self._rng)
        return created.model_copy(update={"rematch_of": room.id})
