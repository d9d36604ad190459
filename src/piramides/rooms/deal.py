"""The event that makes a room."""

import random
from collections.abc import Sequence
from dataclasses import replace

from piramides.bots.levels import USUAL_LEVEL
from piramides.formats.schema import CardJson, RulesJson, StrictModel, in_field
from piramides.locales import printable
from piramides.rooms import events, tokens
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Options, Seat, SeatKind
from piramides.rooms.seating import bot_seat, person_seat
from piramides.rules import Deck, Game, Rules


class NewSeat(StrictModel):
    """A seat as the host asks for it."""

    kind: SeatKind
    name: str = ""
    level: str = USUAL_LEVEL
    picture: str = ""


def first_seats(wanted: Sequence[NewSeat], host: str) -> list[Seat]:
    """Check the seats of a new room, and give every `human` one to the host's device."""
    seats = []
    for number, seat in enumerate(wanted):
        with in_field(f"seats[{number}]"):
            if seat.kind == "bot":
                seats.append(bot_seat(seat.level, seat.name))
            elif seat.kind == "human":
                seats.append(person_seat(host, seat.name, seat.picture))
            else:
                seats.append(Seat())
    return seats


def check_table(players: int, options: Options, rules: Rules, deck: Deck) -> None:
    """Refuse a bad number of players, too small a deck, or options that do not go together."""
    Game.new(players, deck=deck, rules=rules)
    if options.cards_only and options.turn_seconds:
        raise RefusedError("no_clock_with_cards_only")


def deal(
    seats: Sequence[Seat], host: str, options: Options, rules: Rules, deck: Deck, rng: random.Random
) -> events.Created:
    """Shuffle the deck, and pick who starts."""
    check_table(len(seats), options, rules, deck)
    if options.cards_only and any(seat.level for seat in seats):
        raise RefusedError("cards_only")
    cards = [
        replace(card, name_es=printable(card.name_es), name_en=printable(card.name_en))
        for card in deck
    ]
    is_waiting = any(seat.kind == "open" or seat.invited for seat in seats)
    return events.Created(
        seats=tuple(seats),
        host=host,
        salt=tokens.new_token(rng),
        code=tokens.new_code(rng) if is_waiting else None,
        options=options,
        rules=RulesJson.of(rules),
        deck=[CardJson.of(card) for card in cards],
        order=[card.id for card in rng.sample(deck, len(deck))],
        first=rng.randrange(len(seats)),
    )
