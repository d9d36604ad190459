"""Going back to a device's last decision."""

from piramides.rooms import events
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event
from piramides.rooms.room import Room
from piramides.rules import Exchange


def last_decision(room: Room, key: str | None) -> int | None:
    """Return how many turns a take-back would leave, or None if this device may not ask."""
    if room.status != "playing":
        return None
    history, seats = room.game.history, room.seats_of(key)
    last_round = range(len(history) - 1, max(-1, len(history) - len(room.seats) - 1), -1)
    turns = next((number for number in last_round if history[number].seat in seats), None)
    if turns is None or room.is_on_one_device:
        return turns
    # Between devices, a drawn card is final, and a stand-in cannot consent for its owner.
    cards_moved = any(turn.goal or isinstance(turn.move, Exchange) for turn in history[turns:])
    return None if cards_moved or any(seat.stand_in for seat in room.seats) else turns


def ask(room: Room, key: str, version: int) -> Event:
    if version != room.version or room.take_back:
        raise RefusedError("stale_version")
    turns = last_decision(room, key)
    if turns is None:
        raise RefusedError("no_take_back")
    return _agreed(room, room.game.history[turns].seat, turns, (key,))


def answer(room: Room, key: str, turns: int, agree: bool) -> Event | None:
    """Consent or refuse. Any player can refuse, which is also how the asker withdraws."""
    if key not in room.keys:
        raise RefusedError("not_your_seat")
    asked = room.take_back
    if asked is None or asked.turns != turns or (agree and key in asked.agreed):
        return None
    if not agree:
        return events.TakeBackRefused()
    return _agreed(room, asked.seat, turns, (*asked.agreed, key))


def _agreed(room: Room, seat: int, turns: int, agreed: tuple[str, ...]) -> Event:
    """Take back if every device has now agreed, and otherwise go on asking."""
    if room.keys <= set(agreed):
        return events.TookBack(turns=turns)
    return events.TakeBackAsked(seat=seat, turns=turns, agreed=agreed)
