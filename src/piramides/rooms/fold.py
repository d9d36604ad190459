"""Applying events to a room."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from piramides.formats.schema import CardJson, deck_from_json
from piramides.rooms import events, tokens
from piramides.rooms.events import Event
from piramides.rooms.models import Said
from piramides.rooms.news import news_after
from piramides.rooms.play import CardsPlay, Play, TablePlay, begin, table_of
from piramides.rooms.room import Room
from piramides.rooms.seating import Seating
from piramides.rules import STANDARD_DECK, Game

_STANDARD_CARDS = [CardJson.of(card) for card in STANDARD_DECK]


def room_after(room: Room, event: Event) -> Room:
    """Return the room's next version. The event comes from a rule, so a move is not checked."""
    room = _apply_all_but_the_table(room, event)
    match room.play, event:
        case TablePlay() as play, events.Moved() as moved:
            return replace(room, play=play.after(moved))
        case TablePlay() as play, events.TookBack(turns=turns):
            return replace(room, play=play.rewound(turns))
    return room


def room_from_events(room_id: str, history: Sequence[Event]) -> Room:
    """Rebuild a room from everything that has happened to it."""
    created, *later = history
    assert isinstance(created, events.Created)
    room = _new_room(room_id, created)
    for event in later:
        if isinstance(room.play, CardsPlay) and isinstance(event, events.Moved):
            room.play.check_stored(event)
        room = _apply_all_but_the_table(room, event)
    if isinstance(room.play, CardsPlay):
        return room
    # Only the moves that were not taken back are played, or each take-back would replay the game.
    moves = [events.Moved(move=move) for move in created.opening or ()]
    for event in later:
        if isinstance(event, events.Moved):
            moves.append(event)
        elif isinstance(event, events.TookBack):
            del moves[event.turns :]
    return replace(room, play=room.play.replayed(moves))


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
        turn_began_at=created.at,
        salt=created.salt,
        code=created.code,
        options=created.options,
        seating=Seating(created.seats, created.host),
        play=begin(game, created.options, len(created.opening or ())),
        gathering=created.gathering or tokens.gathering_id(f"{created.salt} {room_id}"),
        is_organised=created.is_organised,
        rematch_of=created.rematch_of,
        is_practice=created.opening is not None,
    )
    return _started_if_full(room)


def _apply_all_but_the_table(room: Room, event: Event) -> Room:
    seating = room.seating.after(event)
    play = _play_after(room, event, starts=seating is not room.seating and not room.seating.is_full)
    changed = partial(
        replace,
        room,
        version=room.version + 1,
        changed_at=event.at,
        seating=seating,
        play=play,
        news=news_after(room, event, play),
        turn_began_at=_turn_began_at(room, event, seating, play),
    )
    match event:
        case events.Moved():  # After a win, that is its withdrawal, which ends any rematch's offer.
            return changed(played_at=event.at, rematch=None, phrases=())
        case events.Resigned():
            return changed(played_at=event.at, phrases=())
        case events.TimeCalled():
            return changed(played_at=event.at, called_after=table_of(play).turns.count)
        case events.Said():
            said = Said(version=room.version + 1, seat=event.seat, phrase=event.phrase, at=event.at)
            return changed(phrases=(*room.phrases, said))
        case events.Stopped():
            return changed(played_at=event.at, stopped=True, code=None)
        case events.Rematched():
            return changed(rematch=event.room)
        case events.Created():
            raise ValueError("a room is created only once")
    return _started_if_full(changed())


def _play_after(room: Room, event: Event, starts: bool) -> Play:
    """Apply an event to what is played, except for the moves on a table."""
    play, version = room.play, room.version + 1
    if isinstance(play, CardsPlay):
        return play.after(event, version) if isinstance(event, events.Moved) else play
    turns = play.turns
    match event:
        case events.Moved():
            seat = room.seating.seats[turns.seat_at(turns.count)]
            turns = turns.plus_one(seat.stand_in, event.timed_out)
        case events.TookBack():
            turns = turns.cut_to(event.turns)
        case events.TakeBackAsked():
            return replace(play, take_back=event)
        case events.TakeBackRefused():
            play = replace(play, refused_in=version)
        case events.Renamed() | events.TransferOffered() | events.HostVoted() | events.HostChosen():
            return play
        case events.NamesErased() | events.Said() | events.TimeGivenBack():
            return play
    # A take-back that is waiting lapses when the game or its players change.
    changed_in = version if starts or turns is not play.turns else play.changed_in
    return replace(play, turns=turns, changed_in=changed_in, take_back=None)


def _turn_began_at(room: Room, event: Event, seating: Seating, play: Play) -> float:
    """A clock starts with each turn, and for someone who comes back to one that has run out."""
    if isinstance(event, events.TimeGivenBack):
        return room.turn_began_at + event.seconds
    if isinstance(event, events.Moved | events.TookBack) or not room.seating.is_full:
        return event.at
    if isinstance(play, CardsPlay):
        return room.turn_began_at
    turn = play.turns.seat_at(play.turns.count)
    is_back = room.seating.seats[turn].stand_in and not seating.seats[turn].stand_in
    has_run_out = event.at - room.turn_began_at > (room.options.turn_seconds or 0)
    return event.at if is_back and has_run_out else room.turn_began_at


def _started_if_full(room: Room) -> Room:
    if not room.seating.is_full:
        return room
    people = sum(seat.kind == "human" for seat in room.seating.seats)
    return replace(room, code=None, has_had_rivals=room.has_had_rivals or people > 1)
