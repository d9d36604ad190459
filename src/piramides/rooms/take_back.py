"""Going back to a device's last decision."""

from piramides.rooms import events
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event
from piramides.rooms.models import TakeBackObstacle
from piramides.rooms.room import Room
from piramides.rules import Exchange


def last_decision(room: Room, key: str | None) -> int | TakeBackObstacle:
    """Return how many turns a take-back by this device would leave, or why it may not ask."""
    seats = room.seats_of(key)
    last_round = reversed(range(max(0, room.turns - len(room.seats)), room.turns))
    turns = next((turn for turn in last_round if room.seat_at(turn) in seats), None)
    if turns is None or room.status != "playing" or not room.has_turns:
        return "no_move"
    if room.take_back:
        return "already_asked"
    # Whoever has seen a drawn card would know what a rival draws next.
    has_secrets = room.has_had_rivals and not (room.options.open_hands and room.is_on_one_device)
    undone = room.game.history[turns:]
    if has_secrets and any(turn.goal or isinstance(turn.move, Exchange) for turn in undone):
        return "card_drawn"
    # A stand-in cannot consent for its owner.
    if any(seat.stand_in and seat.key not in (None, key) for seat in room.seats):
        return "stand_in"
    return turns


def ask(room: Room, key: str, version: int) -> Event:
    room.play.full_game()  # Only that can be taken back.
    if version != room.version or room.take_back:
        raise RefusedError("stale_version")
    turns = last_decision(room, key)
    if isinstance(turns, str):
        raise RefusedError("no_take_back")
    return _agreed(room, room.seat_at(turns), turns, (key,))


def answer(room: Room, key: str, turns: int, agree: bool) -> Event | None:
    """Consent or refuse. Any player can refuse, which is also how the asker withdraws."""
    if key not in room.keys:
        raise RefusedError("not_your_seat")
    asked = room.take_back
    if asked is None or asked.turns != turns or (agree and key in asked.agreed):
        return None
    if not agree:
        return events.TakeBackRefused(seat=room.seats_of(key)[0])
    return _agreed(room, asked.seat, turns, (*asked.agreed, key))


def _agreed(room: Room, seat: int, turns: int, agreed: tuple[str, ...]) -> Event:
    """Take back if every device has now agreed, and otherwise go on asking."""
    if room.keys <= set(agreed):
        return events.TookBack(turns=turns)
    return events.TakeBackAsked(seat=seat, turns=turns, agreed=agreed)
