"""Playing on from a turn of a game that has ended."""

import pytest

from piramides import Rules
from piramides.app.looking_back import look_back
from piramides.rooms import commands
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def played_on(world, viewer, turns):
    made = await world.rooms.play_on(viewer, turns)
    new = await world.rooms.identify(made.id, made.token)
    world.tokens[new.key] = made.token
    return new


async def test_it_is_the_same_game_against_a_bot_and_only_it_is_practice(world, rooms):
    ana, luis = await world.pair(rules=Rules(goals=1), turn_seconds=60)
    await world.move(ana, "y3-k3")
    with refused("not_over"):
        await rooms.play_on(luis, 1)
    await world.move(luis, "r3-t")
    await world.move(ana, "g3-y3")
    for turns in (-1, 3, 4):
        with refused("no_such_turn"):
            await rooms.play_on(luis, turns)
    with refused("bad_token"):
        await rooms.play_on(await world.spectator(luis), 1)

    again = await played_on(world, luis, 1)
    assert world.game(again) == world.game(luis).rewound(1)
    state = await world.backend().state(again)  # From the store alone.
    assert (state.is_practice, state.turns, state.turn, state.deadline) == (True, 1, 1, None)
    assert [(seat.name, seat.level) for seat in state.seats] == [("", "normal"), ("Luis", None)]
    assert [one.is_practice for one in await world.listed(luis, again)] == [False, True]
    assert (await rooms.state(ana)).rematch is None

    await rooms.run(again, commands.StopTheGame())
    rematch = await rooms.state(await world.rematch(again))
    assert (rematch.is_practice, rematch.turns) == (False, 0)


async def test_a_resigned_game_goes_on_from_where_it_was_left_and_can_be_taken_back(world, rooms):
    ana, luis = await world.pair()
    await world.move(ana, "y3-k3")
    await world.move(luis, "r3-t")
    await rooms.run(ana, commands.Resigning())
    assert look_back(await rooms.record(ana), [0]).deciding is None
    again = await played_on(world, ana, 2)
    state = await rooms.state(again)
    assert (state.status, state.turn, state.seats[0].resigned) == ("playing", 0, False)
    await world.take_back(again)
    assert (await world.backend().state(again)).turns == 0
