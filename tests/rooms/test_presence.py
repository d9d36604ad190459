"""Who is there, when bots move, and bots that stand in."""

import pytest

from piramides.rooms import commands
from tests.hosting import BOT, ENDLESS_ROUND, HUMAN, OPEN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def turns(world, viewer):
    return (await world.public(viewer)).turns


async def test_closing_one_of_two_tabs_does_not_mark_a_seat_absent(world):
    ana, luis = await world.pair()
    watching, one, other = [await world.subscribe(viewer) for viewer in (ana, luis, luis)]
    await world.clock.advance(70)
    await other.leave()
    assert [told.present for told in watching.presences] == [[0, 1]]
    await one.leave()
    await world.clock.advance(12)
    assert watching.presences[-1].present == [0]


async def test_a_bot_stands_in_for_the_host_who_takes_the_seat_back_on_returning(world, rooms):
    ana, luis = await world.pair()
    page = await world.subscribe(luis)
    await world.clock.advance(122)
    assert page.presences[-1].overdue
    assert (await rooms.run(luis, commands.CallAStandIn(seat=0))).seats[0].stand_in
    await world.clock.advance(2)
    assert page.states[-1].turns == 1
    assert not (await rooms.state(ana)).seats[0].stand_in


async def test_bots_pause_when_only_spectators_are_present(world):
    ana = await world.room(BOT, BOT)
    await world.subscribe(await world.spectator(ana))
    world.thinker.script = ENDLESS_ROUND * 30
    await world.clock.advance(62)
    paused_at = await turns(world, ana)
    await world.clock.advance(30)
    assert await turns(world, ana) == paused_at > 0
    await world.subscribe(ana)
    await world.clock.advance(1.2)
    assert await turns(world, ana) == paused_at + 1


async def test_a_bot_gives_a_page_time_to_show_a_move_and_longer_for_a_goal(world):
    ana = await world.room(HUMAN, BOT)
    page, world.thinker.script = await world.subscribe(ana), ["r3-t", "b3-t"]
    for move, seconds in (("y3-k3", 1.1), ("g3-y3", 3.7)):
        before = (await world.move(ana, move)).turns
        await world.clock.advance(seconds - 0.05)
        assert page.states[-1].turns == before
        await world.clock.advance(0.1)
        assert page.states[-1].turns == before + 1


async def test_a_bots_answer_to_an_old_version_is_dropped(world):
    ana = await world.room(HUMAN, BOT)
    page = await world.subscribe(ana)
    version = (await world.move(ana, "r3-t")).version
    await world.clock.advance(0.5)
    await world.take_back(ana)
    await world.clock.advance(5)
    assert (page.states[-1].version, page.states[-1].turns) == (version + 1, 0)


async def test_a_stand_in_waits_for_two_minutes_of_absence_however_long_the_turn(world, rooms):
    ana, luis = await world.pair()
    page = await world.subscribe(ana)
    await world.clock.advance(300)
    await page.leave()
    await world.clock.advance(119)
    with refused("not_overdue"):
        await rooms.run(luis, commands.CallAStandIn(seat=0))
    await world.clock.advance(2)
    assert (await rooms.run(luis, commands.CallAStandIn(seat=0))).seats[0].stand_in


async def test_a_page_that_reconnects_ends_an_absence_and_hears_what_the_bot_played(world, rooms):
    ana, luis = await world.pair()
    await world.clock.advance(121)
    await rooms.run(luis, commands.CallAStandIn(seat=0))
    world.thinker.script = ["r3-t", "y3-t"]
    for move in ("g3-t", "b3-t"):
        await world.clock.advance(1)
        await world.move(luis, move)
    state = (await world.subscribe(ana)).states[-1]
    assert [turn.by_stand_in for turn in state.moves] == [True, False, True, False]
    assert [(one.kind, one.count) for one in state.news] == [("stood_in", 0), ("returned", 2)]
    rooms.registry.loaded.clear()
    assert await rooms.state(ana) == state


async def test_a_player_who_leaves_is_replaced_at_once_and_no_reconnection_undoes_it(world, rooms):
    ana, luis = await world.pair()
    await rooms.run(ana, commands.LeaveTheRoom())
    await world.clock.advance(0.1)
    assert await turns(world, luis) == 1
    await world.subscribe(ana)
    assert (await rooms.poll(ana)).state.seats[0].stand_in
    program = await world.subscribe(ana, is_page=False)
    assert [state.seats[0].stand_in for state in program.states] == [True, False]


async def test_a_page_that_polls_is_present_until_it_stops(world, rooms):
    ana, luis = await world.pair()
    await rooms.poll(luis)
    assert (await rooms.poll(ana)).presence.present == [0, 1]
    await world.clock.advance(11)
    assert (await rooms.poll(ana)).presence.present == [0]


async def test_a_repeated_call_for_a_stand_in_does_not_replace_the_next_player(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    _, eva = await world.join(ana), await world.join(ana, "Eva")
    await world.subscribe(eva)
    await world.clock.advance(121)
    await rooms.run(eva, commands.CallAStandIn(seat=0))
    await world.clock.advance(5)
    assert (await world.public(eva)).turn == 1
    with refused("not_overdue"):
        await rooms.run(eva, commands.CallAStandIn(seat=0))
