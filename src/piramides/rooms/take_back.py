"""Going back to a device's last decision."""

from collections.abc import Iterator

from piramides.rooms import events
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event
from piramides.rooms.models import TakeBackObstacle
from piramides.rooms.play import table_of
from piramides.rooms.room import Room
from piramides.rules import Exchange


def last_decision(room: Room, key: str | None) -> int | TakeBackObstacle:
    """Return how many turns a take-back by this device would leave, or why it may not ask."""
    play, seating = table_of(room.play), room.seating
    seats, count = seating.seats_of(key), play.turns.count
    last_round = reversed(range(max(0, count - len(seating.seats)), count))
    turns = next((turn for turn in last_round if play.turns.seat_at(turn) in seats), None)
    if turns is None or room.status != "playing":
        return "no_move"
    if play.take_back:
        return "already_asked"
    # Whoever has seen a drawn card would know what a rival draws next.
    has_secrets = room.has_had_rivals and not (room.options.open_hands and seating.is_on_one_device)
    undone = play.game.history[turns:]
    if has_secrets and any(turn.goal or isinstance(turn.move, Exchange) for turn in undone):
        return "card_drawn"
    # A stand-in cannot consent for its owner.
    if any(seat.stand_in and seat.holder not in (None, key) for seat in seating.seats):
        return "stand_in"
    return turns


def ask(room: Room, key: str, version: int) -> Iterator[Event]:
    play = table_of(room.play)
    room.check_up_to_date(version, room.seating.seats_of(key))
    if play.take_back or version < play.refused_in:
        raise RefusedError("stale_version")
    turns = last_decision(room, key)
    if isinstance(turns, str):
        raise RefusedError("no_take_back")
    yield _agreed(room, play.turns.seat_at(turns), turns, (key,))


def answer(room: Room, key: str, turns: int, agree: bool) -> Iterator[Event]:
    if not (seats := room.seating.seats_of(key)):
        raise RefusedError("not_your_seat")
    asked = table_of(room.play).take_back
    if asked is None or asked.turns != turns:
        return
    if not agree:
        yield events.TakeBackRefused(seat=seats[0])
    elif key not in asked.agreed:
        yield _agreed(room, asked.seat, turns, (*asked.agreed, key))


def _agreed(room: Room, seat: int, turns: int, agreed: tuple[str, ...]) -> Event:
    """Take back if every device has now agreed, and otherwise go on asking."""
    if room.seating.keys <= set(agreed):
        return events.TookBack(turns=turns)
    return events.TakeBackAsked(seat=seat, turns=turns, agreed=agreed)
