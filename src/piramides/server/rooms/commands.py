"""What a device may do to a room. Each command gives the event to store, or refuses.

A command that gives None has nothing left to do, as when it is a retry.
"""

import random
import time
from collections.abc import Sequence

from piramides import bots
from piramides.formats import clean_name
from piramides.formats.schema import CardJson, RulesJson
from piramides.rules import Deck, Game, Rules, SetupError
from piramides.server.errors import RefusedError
from piramides.server.rooms import events, tokens
from piramides.server.rooms.events import Event, Options, Seat
from piramides.server.rooms.room import Room


def create(
    seats: Sequence[Seat],
    host: str,
    options: Options,
    rules: Rules,
    deck: Deck,
    dealer: random.Random,
) -> events.Created:
    Game.new(len(seats), deck=deck, rules=rules)  # Refuses a bad table or too small a deck.
    return events.Created(
        seats=tuple(seats),
        host=host,
        salt=tokens.new_token(),
        code=tokens.new_code() if any(seat.kind == "open" for seat in seats) else None,
        options=options,
        rules=RulesJson.of(rules),
        deck=[CardJson.of(card) for card in deck],
        order=[card.id for card in dealer.sample(deck, len(deck))],
        first=dealer.randrange(len(seats)),
    )


def bot_seat(level: str, name: str = "") -> Seat:
    if level not in bots.LEVELS:
        raise SetupError("unknown_level", level=level, levels=bots.LEVELS)
    return Seat(name=clean_name(name), level=level)


def join(room: Room, key: str, name: str) -> Event | None:
    if key in room.keys:
        return None
    if room.status != "waiting":
        raise RefusedError("room_full", 409)
    seat = next(number for number, seat in enumerate(room.seats) if seat.kind == "open")
    return events.Seated(seat=seat, taker=Seat(name=clean_name(name), key=key))


def seat_a_bot(room: Room, key: str, seat: int, level: str) -> Event:
    check_host(room, key)
    if room.stopped or seat not in range(len(room.seats)) or room.seats[seat].kind != "open":
        raise RefusedError("seat_not_open", 409)
    return events.Seated(seat=seat, taker=bot_seat(level))


def move(room: Room, key: str, version: int, text: str) -> Event:
    if version != room.version:
        raise RefusedError("stale_version", 409)
    check_turn(room, key)
    legal = room.game.view(room.game.turn).check(text)
    return events.Moved(move=str(legal))


def leave(room: Room, key: str) -> Event | None:
    """Before the game, this frees one seat at a time. During it, a bot stands in."""
    seats = room.seats_of(key)
    if seats and room.status == "waiting":
        return events.Seated(seat=seats[0], taker=Seat())
    seats = [seat for seat in seats if not room.seats[seat].stand_in]
    return events.StandIn(seats=tuple(seats), playing=True) if seats else None


def stand_in(room: Room, key: str, is_overdue: bool) -> Event:
    if not is_overdue or room.seats[room.game.turn].key == key:
        raise RefusedError("not_overdue", 409)
    return events.StandIn(seats=(room.game.turn,), playing=True)


def come_back(room: Room, key: str) -> Event | None:
    seats = tuple(seat for seat in room.seats_of(key) if room.seats[seat].stand_in)
    return events.StandIn(seats=seats, playing=False) if seats else None


def offer_transfer(room: Room, key: str, seat: int, secret: str) -> Event:
    check_seat(room, key, seat)
    return events.TransferOffered(seat=seat, secret_key=tokens.key_of(secret))


def accept_transfer(room: Room, key: str, secret: str, lifetime: float) -> Event | None:
    if key in room.keys:
        return None
    for offer in room.offers:
        if offer.secret_key == tokens.key_of(secret) and time.time() < offer.at + lifetime:
            return events.Transferred(seat=offer.seat, key=key)
    raise RefusedError("link_used", 410)


def stop(room: Room, key: str) -> Event | None:
    check_host(room, key)
    return events.Stopped() if room.status in ("waiting", "playing") else None


def rematch(room: Room, dealer: random.Random) -> events.Created:
    """The same devices hold the same seats, so their tokens work in the new room too."""
    if not room.has_ended:
        raise RefusedError("not_over", 409)
    return create(room.seats, room.host, room.options, room.game.rules, room.game.deck, dealer)


def check_known(room: Room, key: str | None) -> str:
    if key is None or not room.knows(key):
        raise RefusedError("bad_token", 401)
    return key


def check_host(room: Room, key: str) -> None:
    if key != room.host:
        raise RefusedError("not_host", 403)


def check_seat(room: Room, key: str | None, seat: int) -> None:
    if seat not in room.seats_of(key):
        raise RefusedError("not_your_seat", 403)


def check_turn(room: Room, key: str) -> None:
    if room.status == "waiting":
        raise RefusedError("not_started", 403)
    if room.status != "playing":
        raise RefusedError("game_over", 403)
    if room.seats[room.game.turn].key != key:
        raise RefusedError("not_your_turn", 403)
