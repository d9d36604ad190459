"""Applying events to a room."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from piramides.formats.schema import CardJson, deck_from_json
from piramides.rooms import events, models
from piramides.rooms.events import Event, Seat
from piramides.rooms.news import news_of
from piramides.rooms.play import FullPlay, Played, begin
from piramides.rooms.room import Room
from piramides.rules import STANDARD_DECK, Game

_NEWS_KEPT = 8
_OFFERS_KEPT = 20
_STANDARD_CARDS = [CardJson.of(card) for card in STANDARD_DECK]


def room_after(room: Room, event: Event) -> Room:
    """Return the room's next version."""
    room = _apply_all_but_the_game(room, event)
    if isinstance(event, events.Moved):
        played = Played(event, room.version, room.was_played_by_a_stand_in(room.turns - 1))
        return replace(room, play=room.play.after([played]))
    if isinstance(event, events.TookBack):
        assert isinstance(room.play, FullPlay)
        return replace(room, play=room.play.rewound(event.turns))
    return room


def room_from_events(room_id: str, history: Sequence[Event]) -> Room:
    """Rebuild a room from everything that has happened to it."""
    created, *later = history
    assert isinstance(created, events.Created)
    room = reduce(_apply_all_but_the_game, later, _new_room(room_id, created))
    # Only the moves that were not taken back are played, or each take-back would replay the game.
    moves: list[Played] = []
    for version, event in enumerate(later, start=2):
        if isinstance(event, events.Moved):
            moves.append(Played(event, version, room.was_played_by_a_stand_in(len(moves))))
        elif isinstance(event, events.TookBack):
            del moves[event.turns :]
    return replace(room, play=room.play.after(moves))


def _new_room(room_id: str, created: events.Created) -> Room:
    game = Game.new(
        len(created.seats),
        order=created.order,
        deck=None if created.deck == _STANDARD_CARDS else deck_from_json(created.deck),
        rules=created.rules.rules(),
        first=created.first,
    )
    room = Room(
        id=room_id,
        version=1,
        changed_at=created.at,
        seats=created.seats,
        host=created.host,
        salt=created.salt,
        code=created.code,
        options=created.options,
        play=begin(game, created.options),
        first=created.first,
        rematch_of=created.rematch_of,
    )
    return _started_if_full(room)


def _apply_all_but_the_game(room: Room, event: Event) -> Room:
    # A take-back that is waiting lapses when the game or its players change.
    may_wait = isinstance(event, events.Renamed | events.TransferOffered)
    asked = event if isinstance(event, events.TakeBackAsked) else None
    take_back = room.take_back if may_wait else asked
    news = (*room.news, *news_of(room, event, ends_a_request=take_back is None))
    room = replace(
        room,
        version=room.version + 1,
        changed_at=event.at,
        take_back=take_back,
        news=news[-_NEWS_KEPT:],
    )
    match event:
        case events.Moved():
            is_stand_in = room.seats[room.seat_at(room.turns)].stand_in
            marked = room.stand_in_turns | is_stand_in << room.turns
            return replace(room, turns=room.turns + 1, stand_in_turns=marked)
        case events.TookBack():
            marked = room.stand_in_turns & ((1 << event.turns) - 1)
            return replace(room, turns=event.turns, stand_in_turns=marked)
        case events.Seated():
            why: models.Departure = "seat_removed" if event.by_host else "seat_left"
            return _started_if_full(_with_holder(room, event.seat, event.taker, why))
        case events.RematchAccepted():
            return _started_if_full(_with_changes(room, event.seats, invited=False))
        case events.Renamed():
            return _with_changes(room, [event.seat], name=event.name, picture=event.picture)
        case events.StandIn():
            return _with_changes(room, event.seats, stand_in=event.playing, has_left=event.has_left)
        case events.TransferOffered():
            return replace(room, transfer_offers=(*room.transfer_offers, event)[-_OFFERS_KEPT:])
        case events.Transferred():
            return _started_if_full(_transferred(room, event))
        case events.Stopped():
            return replace(room, stopped=True, code=None)
        case events.Rematched():
            return replace(room, rematch=event.room)
        case events.TakeBackAsked() | events.TakeBackRefused():
            return room
        case events.Created():
            raise ValueError("a room is created only once")


def _started_if_full(room: Room) -> Room:
    if not room.is_full:
        return room
    people = sum(seat.kind == "human" for seat in room.seats)
    return replace(room, code=None, has_had_rivals=room.has_had_rivals or people > 1)


def _with_changes(room: Room, numbers: Sequence[int], **changes: object) -> Room:
    seats = (
        seat.model_copy(update=changes) if number in numbers else seat
        for number, seat in enumerate(room.seats)
    )
    return replace(room, seats=tuple(seats))


def _with_holder(room: Room, number: int, seat: Seat, why: models.Departure) -> Room:
    """Give a seat to someone else. Any link that offered it stops working."""
    old_key = room.seats[number].key
    return replace(
        room,
        seats=(*room.seats[:number], seat, *room.seats[number + 1 :]),
        departures={**room.departures, old_key: why} if old_key else room.departures,
        transfer_offers=tuple(offer for offer in room.transfer_offers if offer.seat != number),
    )


def _transferred(room: Room, event: events.Transferred) -> Room:
    """Move a seat to another device. The host's powers go along with the host's last seat."""
    old = room.seats[event.seat]
    seat = Seat(name=old.name, picture=old.picture, key=event.key, invited=old.invited)
    room = _with_holder(room, event.seat, seat, "seat_reissued" if event.by_host else "seat_moved")
    has_host_moved = old.key == room.host and room.host not in room.keys
    return replace(room, host=event.key) if has_host_moved else room
