"""When the host has gone, the others agree on a new one, and everyone is told."""

import pytest

from piramides.rooms import commands
from tests.hosting import BOT, HUMAN, OPEN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def without_their_host(world, seconds=120):
    ana = await world.room(HUMAN, OPEN, OPEN, BOT)
    luis, eva = await world.join(ana), await world.join(ana, "Eva")
    pages = [await world.subscribe(one) for one in (luis, eva)]
    await world.clock.advance(seconds)
    return ana, luis, eva, pages


def vote(world, voter, seat):
    return world.rooms.run(voter, commands.VoteForAHost(seat=seat))


async def test_nobody_can_replace_a_host_who_has_not_been_away_for_two_minutes(world):
    _, luis, _, (page, _) = await without_their_host(world, 119)
    with refused("host_is_here"):
        await vote(world, luis, 1)
    assert not page.presences[-1].is_host_gone
    await world.clock.advance(3)
    assert page.presences[-1].is_host_gone


async def test_it_takes_everyone_who_is_there_and_then_the_old_host_can_be_let_back(world, rooms):
    ana, luis, eva, _ = await without_their_host(world)
    for seat in (0, 3):
        with refused("cannot_host"):
            await vote(world, luis, seat)
    assert not (await vote(world, luis, 1)).is_host
    assert (await vote(world, eva, 2)).host_candidates == [1, 2]
    await vote(world, eva, 1)
    assert (await rooms.state(luis)).is_host
    new_phone = await world.claim(ana, await world.offer(luis, 0))
    assert (await rooms.state(new_phone)).hand == ["taxi", "bee", "frog"]
    assert await world.news(eva) == [("new_host", 1), ("reissued", 0), ("reclaimed", 0)]
    assert (await rooms.run(luis, commands.StopTheGame())).status == "closed"


async def test_a_player_who_has_gone_too_has_no_vote(world):
    _, luis, _, pages = await without_their_host(world)
    await pages[1].leave()
    assert not (await vote(world, luis, 1)).is_host
    await world.clock.advance(120)
    assert (await vote(world, luis, 1)).is_host


async def test_voting_again_only_counts_again_until_whoever_held_out_has_gone(world):
    _, luis, eva, pages = await without_their_host(world)
    await vote(world, eva, 2)
    first, again = await vote(world, luis, 1), await vote(world, luis, 1)
    assert (again.version, again.host_vote, again.is_host) == (first.version, 1, False)
    await pages[1].leave()
    await world.clock.advance(120)
    assert not (await world.rooms.state(luis)).is_host
    counted = await vote(world, luis, 1)
    assert (counted.is_host, counted.host_candidates) == (True, [])
    assert await world.news(luis) == [("new_host", 1)]


async def test_a_host_who_comes_back_ends_the_vote(world, rooms):
    ana, luis, eva, _ = await without_their_host(world)
    await vote(world, luis, 1)
    assert (await rooms.state(ana)).host_candidates == []
    await world.clock.advance(120)
    assert (await vote(world, eva, 1)).host_candidates == [1]
    assert await world.news(eva) == []


async def test_no_amount_of_later_news_hides_that_a_hand_changed_device(world, rooms):
    ana, luis, eva, _ = await without_their_host(world)
    await vote(world, luis, 1), await vote(world, eva, 1)
    await world.claim(ana, await world.offer(luis, 0))
    for number in range(30):
        await rooms.run(luis, commands.RenameAPlayer(seat=1, name=str(number)))
    assert (await world.news(eva))[:3] == [("new_host", 1), ("reclaimed", 0), ("renamed", 1)]


async def test_a_replaced_hosts_link_to_someone_elses_seat_stops_working(world):
    ana = await world.room(HUMAN, OPEN)
    luis = await world.join(ana)
    secret, own = await world.offer(ana, 1), await world.offer(ana, 0)
    await world.subscribe(luis)
    await world.clock.advance(121)
    assert (await vote(world, luis, 1)).is_host
    with refused("link_used"):
        await world.claim(ana, secret)
    assert not (await world.rooms.state(await world.claim(ana, own))).is_host
