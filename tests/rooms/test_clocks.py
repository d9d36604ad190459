import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from piramides.rooms import commands
from piramides.rooms.service import RoomService
from piramides.rooms.timing import Timing
from tests.hosting import BOT, HUMAN, OPEN, good_move
from tests.rooms.fakes import World, refused, settle

pytestmark = pytest.mark.anyio

HOUR = 60 * 60
DAY = 24 * HOUR


def stored(world, *types):
    events = (json.loads(body) for _, body in world.store.events)
    return [event for event in events if event["type"] in types]


@asynccontextmanager
async def running(world, alarm=HOUR):
    """Start a backend, and kill it when the block ends."""
    world.rooms = world.backend(Timing(alarm=alarm, pulse=alarm, sweep=alarm))
    work = asyncio.create_task(world.rooms.run_maintenance(retention_days=1))
    await settle()
    yield
    work.cancel()
    await settle()


async def play(world, viewer):
    await world.public(viewer)
    return await world.move(viewer, good_move(world.game(viewer)))


async def test_a_month_with_restarts_timeouts_a_take_back_and_a_resignation():
    world = World()
    clock, began = world.clock, world.clock.now()
    async with running(world):
        ana = await world.room(HUMAN, OPEN, OPEN, turn_seconds=3 * DAY)
        await clock.advance(DAY / 2)
        assert (await world.public(ana)).deadline is None
        luis, eva = await world.join(ana), await world.join(ana, "Eva")
        assert (await world.public(ana)).deadline == began + 3.5 * DAY
        await clock.advance(2 * DAY)
        assert not world.rooms.registry.loaded
        assert not (await world.rooms.poll(luis)).presence.overdue
        with refused("not_overdue"):
            await world.rooms.run(luis, commands.CallAStandIn(seat=0))
        await world.move(ana, "r3-t")

        await clock.advance(DAY)
        await world.take_back(ana)
        for other in (luis, eva):
            state = await world.rooms.run(other, commands.AnswerTakeBack(turns=0, agree=True))
        assert (state.turn, state.deadline) == (0, began + 6.5 * DAY)
        await world.move(ana, "g3-t")
        await clock.advance(DAY)

    await clock.advance(DAY)  # Luis's turn does not run out in this outage.
    async with running(world):
        assert (await world.public(ana)).deadline == began + 6.5 * DAY
        await clock.advance(DAY + HOUR)
        state = await world.public(ana)
        assert [(turn.seat, turn.timed_out) for turn in state.moves] == [(0, False), (1, True)]
        await clock.advance(2 * DAY - HOUR)

    await clock.advance(4 * DAY)  # Eva's does, with a day left.
    async with running(world):
        assert (await world.public(ana)).deadline == clock.now() + DAY
        assert (await world.news(ana))[-1] == ("time_given_back", 2)
        for _ in range(2):
            await clock.advance(DAY / 2)
            await play(world, eva)
            await clock.advance(2 * DAY)
            await play(world, ana)
            await clock.advance(3 * DAY + HOUR)
        state = await world.rooms.state(luis)
        assert (state.status, state.seats[1].resigned, state.hand) == ("playing", True, [])
        assert ("timed_out", 1) in await world.news(ana)
        assert (state.turn, state.moves[-1].by_stand_in) == (2, True)
        assert [turn.seat for turn in state.moves if turn.timed_out] == [1, 1]

    async with running(world):
        for viewer in (eva, ana, eva):
            await clock.advance(2.5 * DAY)
            await play(world, viewer)
        state = await world.rooms.run(eva, commands.Resigning())
        assert (state.outcome.winner, state.outcome.reason) == (0, "resigned")
        assert (state.status, state.deadline) == ("over", None)
    assert clock.now() - began > 30 * DAY
    assert len(stored(world, "time_given_back")) == 1


@pytest.mark.parametrize("head_start", range(12))
async def test_a_move_and_its_timeout_give_one_event_on_one_backend_or_several(head_start):
    world = World()
    ana, _ = await world.pair(turn_seconds=30)
    keepers = [asyncio.create_task(b.run_maintenance()) for b in (world.rooms, world.backend())]
    await world.clock.advance(29.5)

    async def move():
        await world.clock.sleep(0.5)
        for _ in range(head_start):
            await asyncio.sleep(0)
        return await world.rooms.run(ana, commands.Moving(version=2, move="r3-t"))

    moving = asyncio.create_task(move())
    await world.clock.advance(3)
    [event] = stored(world, "moved", "resigned")
    assert event.get("timed_out", False) == bool(moving.exception())
    assert not moving.exception() or moving.exception().code == "stale_version"
    for keeper in keepers:
        keeper.cancel()


async def test_a_move_that_comes_before_the_timeout_is_stored_wins(world):
    ana, _ = await world.pair(turn_seconds=30)
    think = world.thinker.move

    async def be_overtaken(level, view):
        await world.move(ana, "r3-t")
        return await think(level, view)

    world.thinker.move = be_overtaken
    await world.clock.advance(35)
    assert [event.get("timed_out") for event in stored(world, "moved")] == [None]


async def test_bots_move_with_nobody_there_until_the_person_has_timed_out_three_times(world):
    ana = await world.room(HUMAN, BOT, BOT, turn_seconds=100)
    await world.clock.advance(1000)
    state = await world.public(ana)
    assert [turn.timed_out for turn in state.moves] == [True, False, False] * 2
    assert (state.status, state.seats[0].resigned) == ("playing", True)
    assert await world.store.due(float("inf")) == []


async def test_a_move_of_ones_own_starts_the_count_again(world):
    ana = await world.room(HUMAN, BOT, turn_seconds=10)
    await world.clock.advance(25)
    await play(world, ana)
    await world.clock.advance(28)
    assert (await world.public(ana)).status == "playing"
    await world.clock.advance(10)
    assert (await world.public(ana)).outcome.winner == 1


async def test_a_take_back_that_nobody_answers_cannot_hold_a_bot_for_ever(world):
    ana = await world.room(HUMAN, BOT, OPEN, turn_seconds=30)
    await world.join(ana)
    await world.subscribe(ana)
    await world.move(ana, "r3-t")
    await world.take_back(ana)
    await world.clock.advance(35)
    state = await world.public(ana)
    assert (state.turn, state.take_back, state.moves[-1].timed_out) == (2, None, False)


async def test_a_store_that_is_down_is_an_outage_too(world):
    ana, _ = await world.pair(turn_seconds=60)
    await world.clock.advance(20)
    world.store.is_down = True
    await world.clock.advance(300)
    world.store.is_down = False
    await world.clock.advance(1)
    assert (await world.public(ana)).deadline == world.clock.now() + 40


async def test_a_host_who_is_away_from_a_game_over_days_is_not_gone(world):
    _, luis = await world.pair(turn_seconds=DAY)
    await world.subscribe(luis)
    await world.clock.advance(300)
    with refused("host_is_here"):
        await world.rooms.run(luis, commands.VoteForAHost(seat=1))


async def test_a_bot_plays_a_resigned_seat_for_good_and_hides_its_cards(world):
    ana = await world.room(HUMAN, OPEN, OPEN)
    luis, eva = await world.join(ana), await world.join(ana, "Eva")
    secret = await world.offer(luis, 1)
    for _ in range(2):  # A retry changes nothing.
        state = await world.rooms.run(luis, commands.Resigning())
    assert (state.mine, state.seat, state.hand) == ([], None, [])
    await world.rooms.run(luis, commands.ComeBack())
    await world.move(ana, "r3-t")
    with refused("not_your_turn"):
        await world.move(luis, "g3-t")
    with refused("link_used"):
        await world.claim(luis, secret)
    with refused("seat_is_a_bot"):
        await world.offer(ana, 1)
    await world.clock.advance(2)
    assert (await world.public(ana)).turn == 2
    await world.take_back(ana)  # Luis is not asked.
    assert (await world.rooms.run(eva, commands.AnswerTakeBack(turns=0, agree=True))).turns == 0
    assert [one.has_resigned for one in await world.listed(luis)] == [True]

    await world.rooms.run(ana, commands.Resigning())
    assert [one.level for one in (await world.rooms.record(ana)).players] == [None, "normal", None]
    again = await world.rooms.state(await world.rematch(luis))
    assert (again.mine, [seat.resigned for seat in again.seats]) == ([1], [False] * 3)


async def test_a_resignation_stands_when_the_seat_moves_to_another_device(world):
    ana, luis = await world.pair()
    await world.rooms.run(luis, commands.Resigning())
    await world.rooms.run(luis, commands.LeaveTheRoom())
    moved = await world.claim(luis, await world.offer(luis, 1))
    assert (await world.rooms.state(moved)).outcome.winner == 0
    with refused("game_over"):
        await world.move(ana, "r3-t")
    with refused("game_over"):
        await world.rooms.run(ana, commands.Resigning())


async def test_phrases_are_limited_and_disturb_no_move(world):
    ana, luis = await world.pair()
    hello = commands.SayAPhrase(phrase="hello")
    for _ in range(3):
        await world.rooms.run(luis, hello)
        with refused("said_just_now"):
            await world.rooms.run(luis, hello)
        await world.clock.advance(5)
    with refused("said_enough"):
        await world.rooms.run(luis, hello)
    assert (await world.rooms.run(ana, commands.Moving(version=2, move="r3-t"))).phrases == ()
    assert len((await world.rooms.run(luis, hello)).phrases) == 1


async def test_leaving_and_coming_back_wins_no_time(world):
    ana, _ = await world.pair(turn_seconds=30)
    deadline = (await world.public(ana)).deadline
    await world.clock.advance(25)
    await world.rooms.run(ana, commands.LeaveTheRoom())
    assert (await world.rooms.state(ana)).deadline == deadline


async def test_in_a_browser_a_turn_starts_again_when_its_game_is_opened():
    world = World()
    ana = await world.room(HUMAN, BOT, turn_seconds=30)
    await world.clock.advance(DAY)
    world.rooms = RoomService(world.store, world.thinker, world.clock, world.rng, Timing())
    work = asyncio.create_task(world.rooms.run_maintenance())
    await world.clock.advance(60)
    await world.rooms.state(ana)
    await world.clock.advance(5)
    state = await world.rooms.state(ana)
    assert (state.turns, state.deadline) == (0, world.clock.now() + 25)
    work.cancel()
