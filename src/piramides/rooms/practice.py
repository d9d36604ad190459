"""Playing on from a turn of a game that has ended, in a new room that counts for no record."""

import random

from piramides.bots.levels import USUAL_LEVEL
from piramides.rooms import events
from piramides.rooms.deal import deal
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Seat
from piramides.rooms.play import table_of
from piramides.rooms.room import Room


def played_on(room: Room, key: str, new_key: str, turns: int, rng: random.Random) -> events.Created:
    """Deal the same cards, with the first turns played, and bots for other devices' people."""
    game = table_of(room.play).game
    # The new room's record would give away every hand, and the pile.
    if not room.has_ended:
        raise RefusedError("not_over")
    if not room.seating.places_of(key):
        raise RefusedError("not_your_seat")
    if not 0 <= turns <= len(game.history) or game.rewound(turns).outcome:
        raise RefusedError("no_such_turn", turns=turns)
    seats = [
        Seat(name=seat.name, picture=seat.picture, key=new_key)
        if seat.key == key
        else Seat(level=seat.level or USUAL_LEVEL)
        for seat in room.seating.seats
    ]
    options = room.options.model_copy(update={"turn_seconds": None})
    same_game = {
        "order": [card.id for card in game.order],
        "first": game.first,
        "opening": tuple(map(str, game.moves[:turns])),
    }
    return deal(seats, new_key, options, game.rules, game.deck, rng).model_copy(update=same_game)
