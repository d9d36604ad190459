"""How the service keeps rooms in step with its store."""

import asyncio
import json
from pathlib import Path

import pytest

from piramides.rooms import commands
from piramides.rooms.events import read_event
from piramides.rooms.fold import room_from_events
from tests.hosting import BOT, HUMAN, OPEN
from tests.rooms.fakes import World, refused

pytestmark = pytest.mark.anyio


async def test_the_same_move_sent_many_times_at_once_is_played_once(world, rooms):
    both = await world.room(HUMAN, HUMAN)
    moves = [rooms.run(both, commands.Moving(version=1, move="r3-t")) for _ in range(8)]
    first, *others = await asyncio.gather(*moves, return_exceptions=True)
    assert (first.turns, {error.code for error in others}) == (1, {"stale_version"})


async def test_nobody_hears_of_a_change_that_was_not_stored(world):
    ana, luis = await world.pair()
    page, world.store.is_down = await world.subscribe(luis), True
    with refused("store_failed"):
        await world.move(ana, "r3-t")
    assert [state.turns for state in page.states] == [0]


async def test_a_bot_tries_again_when_the_store_comes_back(world):
    ana = await world.room(BOT, HUMAN)
    world.store.is_down = True
    await world.clock.advance(5)
    assert (await world.public(ana)).turns == 0
    world.store.is_down = False
    await world.clock.advance(3)
    assert (await world.public(ana)).turns == 1


async def test_an_idle_room_leaves_memory_and_comes_back_the_same(world, rooms):
    (ana, luis), watched = await world.pair(), await world.room(HUMAN, OPEN)
    await world.subscribe(watched)
    await world.move(ana, "r3-t")
    await world.take_back(ana)
    await rooms.run(luis, commands.AnswerTakeBack(turns=0, agree=True))
    before = await world.move(ana, "x:bee")
    await world.clock.advance(603)
    assert list(rooms.registry.loaded) == [watched.room_id]
    assert await rooms.state(ana) == before


async def test_a_room_has_a_length_limit_but_can_still_be_stopped():
    world = World(max_events=2)
    both = await world.room(HUMAN, HUMAN)
    await world.move(both, "r3-t")
    with refused("room_too_long"):
        await world.move(both, "g3-t")
    assert (await world.rooms.run(both, commands.StopTheGame())).status == "closed"


def test_version_2_of_the_events_opens_whole():
    stored = json.loads((Path(__file__).parents[1] / "data" / "room-events-v2.json").read_bytes())
    first, rematch = (
        room_from_events(room_id, [read_event(json.dumps(event)) for event in events])
        for room_id, events in stored.items()
    )
    assert [(turn.move, turn.by_stand_in) for turn in first.play.log] == [
        ("r1-r2", False),
        ("b1-b2", True),
    ]
    assert [news.kind for news in first.news] == [
        "renamed",
        "take_back_refused",
        "left",
        "given_to_a_bot",
        "reissued",
        "reclaimed",
        "rematch_offered",
    ]
    assert (rematch.status, rematch.rematch_of, rematch.play.game.rules.start) == (
        "playing",
        first.id,
        "loose",
    )
    assert [(seat.name, seat.picture) for seat in rematch.seating.seats] == [
        ("Ana", "fox"),
        ("Iñigo", "panda"),
    ]


async def test_listing_games_replays_none_but_one_with_no_row_and_that_one_once(world, rooms):
    ana, luis = await world.pair()
    await world.move(ana, "r3-t")
    await world.clock.advance(700)  # The room leaves memory.
    [listed] = await world.listed(luis)
    assert (listed.turn, listed.mine, world.store.loads) == (1, [1], 0)
    world.store.summary_rows.clear()
    for _ in range(2):
        assert await world.listed(luis) == [listed]
        await world.clock.advance(700)
    assert world.store.loads == 1
