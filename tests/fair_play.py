"""Playing a position in a real room, to see what its bots and its coach are told."""

import asyncio
import random

from piramides import possible_game
from piramides.formats.schema import CardJson, RulesJson
from piramides.rooms import events
from piramides.rooms.fold import room_after, room_from_events
from piramides.rooms.state import Viewer
from tests.rooms.fakes import World

_HOST = Viewer("r" * 22, key="host")


def with_other_unseen_cards(game):
    """A game that the seat on turn cannot tell from this one."""
    return possible_game(game.view(game.turn), random.Random(0))


def bot_turn_in_a_room(game, level):
    """The view that a room hands to a bot in the seat on turn, and the move that is then played."""

    async def play():
        world = await _world_with(game, events.Seat(level=level))
        await world.rooms.state(_HOST)
        await world.clock.advance(1)
        return world.thinker.views, world.game(_HOST).moves[len(game.history)]

    return asyncio.run(play())


def hint_in_a_room(game):
    """The view that a room hands to the coach for the seat on turn, and the hint that it gives."""

    async def ask():
        world = await _world_with(game, events.Seat(key=_HOST.key))
        return world.thinker.views, await world.rooms.hint(_HOST)

    return asyncio.run(ask())


async def _world_with(game, seat_on_turn):
    seats = [events.Seat(key=_HOST.key)] * game.players
    seats[game.turn] = seat_on_turn
    created = events.Created(
        seats=seats,
        host=_HOST.key,
        salt="",
        code=None,
        options=events.Options(hints=True),
        rules=RulesJson.of(game.rules),
        deck=[CardJson.of(card) for card in game.deck],
        order=[card.id for card in game.order],
        first=game.first,
    )
    world, room = World(), room_from_events(_HOST.room_id, [created])
    await world.store.append(room, created)
    for moved in (events.Moved(move=str(move)) for move in game.moves):
        await world.store.append(room := room_after(room, moved), moved)
    return world
