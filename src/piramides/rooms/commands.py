"""What a device may do to a room. Each command returns the event to store, or raises a refusal.

A command returns None when it has nothing left to do, as when it is a retry.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from piramides import bots
from piramides.formats import clean_name
from piramides.formats.schema import CardJson, RulesJson, StrictModel, in_field
from piramides.locales import printable
from piramides.rooms import events, tokens
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event, Options, Seat, SeatKind
from piramides.rooms.room import Room
from piramides.rules import Deck, Game, Rules, SetupError


class NewSeat(StrictModel):
    """A seat as the host asks for it."""

    kind: SeatKind
    name: str = ""
    level: str = "normal"


def first_seats(wanted: Sequence[NewSeat], host: str) -> list[Seat]:
    """Check the seats of a new room, and give every `human` one to the host's device."""
    seats = []
    for number, seat in enumerate(wanted):
        with in_field(f"seats[{number}]"):
            if seat.kind == "bot":
                seats.append(bot_seat(seat.level, seat.name))
            elif seat.kind == "human":
                seats.append(Seat(name=clean_name(seat.name), key=host))
            else:
                seats.append(Seat())
    return seats


def create(
    seats: Sequence[Seat], host: str, options: Options, rules: Rules, deck: Deck, rng: random.Random
) -> events.Created:
    """Shuffle the deck, and pick who starts."""
    Game.new(len(seats), deck=deck, rules=rules)  # Refuses a bad table or too small a deck.
    cards = [
        replace(card, name_es=printable(card.name_es), name_en=printable(card.name_en))
        for card in deck
    ]
    return events.Created(
        seats=tuple(seats),
        host=host,
        salt=tokens.new_token(rng),
        code=tokens.new_code(rng) if any(seat.kind == "open" for seat in seats) else None,
        options=options,
        rules=RulesJson.of(rules),
        deck=[CardJson.of(card) for card in cards],
        order=[card.id for card in rng.sample(deck, len(deck))],
        first=rng.randrange(len(seats)),
    )


def bot_seat(level: str, name: str = "") -> Seat:
    if level not in bots.LEVELS:
        raise SetupError("unknown_level", level=level, levels=bots.LEVELS)
    return Seat(name=clean_name(name), level=level)


def join(room: Room, key: str, name: str) -> Event | None:
    if key in room.keys:
        return None
    if room.status != "waiting":
        raise RefusedError("room_full")
    seat = next(number for number, seat in enumerate(room.seats) if seat.kind == "open")
    return events.Seated(seat=seat, taker=Seat(name=clean_name(name), key=key))


def seat_bot(room: Room, key: str, seat: int, level: str) -> Event:
    check_host(room, key)
    if room.stopped or seat not in range(len(room.seats)) or room.seats[seat].kind != "open":
        raise RefusedError("seat_not_open")
    return events.Seated(seat=seat, taker=bot_seat(level))


def move(room: Room, key: str, version: int, text: str) -> Event:
    if version != room.version:
        raise RefusedError("stale_version")
    check_turn(room, key)
    legal = room.game.view(room.game.turn).check(text)
    return events.Moved(move=str(legal))


def leave(room: Room, key: str) -> Event | None:
    """Before the game, open one of the device's seats. During it, have a bot stand in."""
    seats = room.seats_of(key)
    if seats and room.status == "waiting":
        return events.Seated(seat=seats[0], taker=Seat())
    seats = [seat for seat in seats if not room.seats[seat].stand_in]
    return events.StandIn(seats=tuple(seats), playing=True) if seats else None


def stand_in(room: Room, key: str, is_overdue: bool) -> Event:
    if not is_overdue or room.seats[room.game.turn].key == key:
        raise RefusedError("not_overdue")
    return events.StandIn(seats=(room.game.turn,), playing=True)


def come_back(room: Room, key: str) -> Event | None:
    """Take the device's seats back from the bot that stands in."""
    seats = tuple(seat for seat in room.seats_of(key) if room.seats[seat].stand_in)
    return events.StandIn(seats=seats, playing=False) if seats else None


def offer_transfer(room: Room, key: str, seat: int, secret: str) -> Event:
    check_seat(room, key, seat)
    return events.TransferOffered(seat=seat, secret_key=tokens.key_of(secret))


def accept_transfer(room: Room, key: str, secret: str, offered_after: float) -> Event | None:
    """Claim the seat that this secret offers, if the offer is recent enough."""
    if key in room.keys:
        return None
    for offer in room.transfer_offers:
        if offer.secret_key == tokens.key_of(secret) and offer.at > offered_after:
            return events.Transferred(seat=offer.seat, key=key)
    raise RefusedError("link_used")


def stop(room: Room, key: str) -> Event | None:
    check_host(room, key)
    return events.Stopped() if room.status in ("waiting", "playing") else None


def rematch(room: Room, rng: random.Random) -> events.Created:
    """Deal a new game to the same devices in the same seats, so that their tokens still work."""
    if not room.has_ended:
        raise RefusedError("not_over")
    return create(room.seats, room.host, room.options, room.game.rules, room.game.deck, rng)


def check_known(room: Room, key: str | None) -> str:
    """Return the key, if it is that of a player or of the host."""
    if key is None or not room.knows(key):
        raise RefusedError("bad_token")
    return key


def check_host(room: Room, key: str) -> None:
    if key != room.host:
        raise RefusedError("not_host")


def check_seat(room: Room, key: str | None, seat: int) -> None:
    if seat not in room.seats_of(key):
        raise RefusedError("not_your_seat")


def check_turn(room: Room, key: str) -> None:
    if room.status == "waiting":
        raise RefusedError("not_started")
    if room.status != "playing":
        raise RefusedError("game_over")
    if room.seats[room.game.turn].key != key:
        raise RefusedError("not_your_turn")
