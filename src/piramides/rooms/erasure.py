"""Erasing a player's name from what is stored. It is the only thing that rewrites an event."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from piramides.rooms import events, tokens
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event
from piramides.rooms.gatherings import events as roster
from piramides.rooms.gatherings.gathering import Gathering
from piramides.rooms.gatherings.ledger import Ledger
from piramides.rooms.live import LiveRoom
from piramides.rooms.registry import Registry
from piramides.rules.deck import MAX_PLAYERS

Holder = tuple[str | None, int]
"""A device's key, or None for a bot, and a seat."""


@dataclass(frozen=True, slots=True)
class _Erased:
    rewritten: dict[int, Event]
    """By version, each event that held one of the names, without it."""
    seats: tuple[int, ...]
    """The seats that still bear one."""
    holders: set[Holder]
    """The devices on which the same people have sat here."""


class Erasures:
    def __init__(self, rooms: Registry, ledger: Ledger) -> None:
        self._rooms, self._ledger = rooms, ledger

    async def erase(self, room_id: str, key: str) -> None:
        """Erase a device's names from a room or a gathering, and from all its other rounds."""
        if tokens.GATHERING_ID.fullmatch(room_id):
            return await self._erase_from_a_roster(room_id, key)
        room = (await self._rooms.open(room_id)).room
        if not room.seating.knows(key) and key not in room.seating.departures:
            raise RefusedError("bad_token")
        if room.is_organised:
            return await self._erase_from_a_roster(room.gathering, key)
        holders: set[Holder] = {(key, seat) for seat in range(MAX_PLAYERS)}
        waiting, visited = [room_id], {room_id}
        while waiting:
            if live := await self._rooms.find(waiting.pop()):
                history = await self._rooms.history(live)
                holders |= await self._erase_from(live, holders)
                neighbours = {*_rematches(history), live.room.rematch_of or room_id} - visited
                visited |= neighbours
                waiting += neighbours
            if not waiting and (gathering := await self._ledger.find(room.gathering)):
                waiting = [one for one in gathering.rooms if one not in visited]  # Past any gap.
                visited.update(waiting)
        return None

    async def _erase_from_a_roster(self, gathering_id: str, key: str) -> None:
        async def attempt(gathering: Gathering) -> None:
            keys = {n: {one.key, *one.former_keys} for n, one in enumerate(gathering.members)}
            if not (own := tuple(n for n in keys if key in keys[n])):
                gathering.check_organiser(key)
            if rewritten := _nameless_members(await self._ledger.history(gathering_id), own):
                await self._ledger.commit(gathering, roster.NamesErased(members=own), rewritten)
            for table in (table for one in gathering.rounds for table in one.tables):
                seats = {seat: keys[one] for seat, one in enumerate(table.members) if one in own}
                if seats and (live := await self._rooms.find(table.room)):
                    # The seat bears the member's name even while a bot plays it.
                    await self._erase_from(live, {(k, n) for n in seats for k in (None, *seats[n])})

        await self._ledger.exclusively(gathering_id, attempt)

    async def erase_the_invited(self, live: LiveRoom) -> None:
        """Erase, from this room's rematches, the names of those who have not joined them.

        Those people know only this room, which is about to be deleted.
        """
        for room_id in _rematches(await self._rooms.history(live)):
            if rematch := await self._rooms.find(room_id):
                await self._erase_from(rematch, _never_came(await self._rooms.history(rematch)))

    async def _erase_from(self, live: LiveRoom, holders: Set[Holder]) -> set[Holder]:
        async def attempt() -> set[Holder]:
            erased = _without_names(await self._rooms.history(live), holders)
            if erased.rewritten:
                event = events.NamesErased(seats=erased.seats)
                await self._rooms.commit(live, event, erased.rewritten)
            return erased.holders

        return await self._rooms.exclusively(live, attempt)


def _rematches(history: Mapping[int, Event]) -> Iterator[str]:
    return (
        event.room
        for event in history.values()
        if isinstance(event, events.Rematched) and event.room
    )


def _nameless_members(
    history: Mapping[int, roster.Event], members: Sequence[int]
) -> dict[int, roster.Event]:
    arrivals = [version for version, one in history.items() if isinstance(one, roster.Arrived)]
    own = {arrivals[member] for member in members}
    return {
        version: event.model_copy(update={"name": ""})
        for version, event in history.items()
        if isinstance(event, roster.Arrived | roster.Renamed) and event.name
        if version in own or (isinstance(event, roster.Renamed) and event.member in members)
    }


def _never_came(history: Mapping[int, Event]) -> set[Holder]:
    created = history[1]
    assert isinstance(created, events.Created)
    invited = {n: seat.key for n, seat in enumerate(created.seats) if seat.invited and seat.key}
    absent: set[Holder] = {(key, seat) for seat, key in invited.items()}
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
