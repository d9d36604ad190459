"""Erasing a player's name from what is stored. It is the only thing that rewrites an event."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from piramides.rooms import events
from piramides.rooms.errors import DamagedRoomError, RefusedError
from piramides.rooms.events import Event
from piramides.rooms.live import LiveRoom
from piramides.rooms.registry import Registry
from piramides.rules.deck import MAX_PLAYERS

Holder = tuple[str, int]
"""A device's key, and a seat."""


@dataclass(frozen=True, slots=True)
class _Erased:
    rewritten: dict[int, Event]
    """By version, each event that held one of the names, without it."""
    seats: tuple[int, ...]
    """The seats that still bear one."""
    holders: set[Holder]
    """The devices on which the same people have sat here."""


class Erasures:
    def __init__(self, rooms: Registry) -> None:
        self._rooms = rooms

    async def erase(self, room_id: str, key: str) -> None:
        """Erase a device's names from a room, and from the games before and after it."""
        seating = (await self._rooms.open(room_id)).room.seating
        if not seating.knows(key) and key not in seating.departures:
            raise RefusedError("bad_token")
        holders = {(key, seat) for seat in range(MAX_PLAYERS)}
        waiting, visited = [room_id], {room_id}
        while waiting:
            if live := await self._find(waiting.pop()):
                history = await self._rooms.history(live)
                holders |= await self._erase_from(live, holders)
                neighbours = {*_rematches(history), live.room.rematch_of or room_id} - visited
                visited |= neighbours
                waiting += neighbours

    async def erase_the_invited(self, live: LiveRoom) -> None:
        """Erase, from this room's rematches, the names of those who have not joined them.

        Those people know only this room, which is about to be deleted.
        """
        for room_id in _rematches(await self._rooms.history(live)):
            if rematch := await self._find(room_id):
                await self._erase_from(rematch, _never_came(await self._rooms.history(rematch)))

    async def _erase_from(self, live: LiveRoom, holders: Set[Holder]) -> set[Holder]:
        async def attempt() -> set[Holder]:
            erased = _without_names(await self._rooms.history(live), holders)
            if erased.rewritten:
                event = events.NamesErased(seats=erased.seats)
                await self._rooms.commit(live, event, erased.rewritten)
            return erased.holders

        return await self._rooms.exclusively(live, attempt)

    async def _find(self, room_id: str) -> LiveRoom | None:
        try:
            return await self._rooms.find(room_id)
        except DamagedRoomError:
            return None


def _rematches(history: Mapping[int, Event]) -> Iterator[str]:
    return (
        event.room
        for event in history.values()
        if isinstance(event, events.Rematched) and event.room
    )


def _never_came(history: Mapping[int, Event]) -> set[Holder]:
    created = history[1]
    assert isinstance(created, events.Created)
    invited = {n: seat.key for n, seat in enumerate(created.seats) if seat.invited and seat.key}
    absent = {(key, seat) for seat, key in invited.items()}
    for event in history.values():
        if isinstance(event, events.RematchAccepted):
            absent = {(key, seat) for key, seat in absent if seat not in event.seats}
        elif isinstance(event, events.Seated):  # They declined, and then took an open seat.
            absent = {(key, seat) for key, seat in absent if key != event.taker.key}
    return absent


def _without_names(history: Mapping[int, Event], holders: Set[Holder]) -> _Erased:
    """Erase each name that a seat had while, or before it moved to where, one of these held it."""
    created = history[1]
    assert isinstance(created, events.Created)
    rewritten: dict[int, Event] = {}
    seats, same_people = [], set[Holder]()
    for seat, first in enumerate(created.seats):
        key, keys, named_in, theirs = first.key, {first.key}, [1], set[int]()
        for version, event in history.items():
            match event:
                case events.Seated(taker=taker) if event.seat == seat and taker.stand_in:
                    if named_in[-1] in theirs:  # The bot plays on under the name.
                        theirs.add(version)
                    key = None
                    named_in.append(version)
                case events.Seated(taker=taker) if event.seat == seat:
                    key, keys, named_in = taker.key, {taker.key}, [version]
                case events.Renamed() if event.seat == seat:
                    named_in.append(version)
                case events.Transferred() if event.seat == seat:
                    keys.add(key := event.key)
                case _ if version > 1:
                    continue
            if (key, seat) in holders:
                theirs.update(named_in)
                same_people.update((one, seat) for one in keys if one)
        for version in theirs:
            old = rewritten.get(version, history[version])
            if (new := _nameless(old, seat)) != old:
                rewritten[version] = new
        if named_in[-1] in theirs:
            seats.append(seat)
    return _Erased(rewritten, tuple(seats), same_people)


def _nameless(event: Event, seat: int) -> Event:
    blank = {"name": ""}
    match event:
        case events.Created():
            seats = [*event.seats]
            seats[seat] = seats[seat].model_copy(update=blank)
            return event.model_copy(update={"seats": tuple(seats)})
        case events.Seated():
            return event.model_copy(update={"taker": event.taker.model_copy(update=blank)})
    return event.model_copy(update=blank)
