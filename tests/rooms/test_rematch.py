"""A rematch is an offer that each accepts, and asking for one always leads to a game."""

import asyncio
from dataclasses import replace

import pytest

from piramides import Rules
from tests.hosting import BOT, HUMAN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def ended(world, **options):
    ana, luis = await world.pair(**options)
    await world.rooms.stop(ana)
    return ana, luis


async def test_it_starts_only_when_everyone_has_accepted(world, rooms):
    ana, luis = await ended(world, rules=Rules(goals=2))
    offer = await rooms.state(await world.rematch(luis))
    assert (offer.status, offer.is_host, offer.hand) == ("waiting", True, [])
    assert [seat.invited for seat in offer.seats] == [True, False]
    assert await world.news(ana) == [("rematch_offered", 1)]
    assert (await rooms.summaries([ana.room_id]))[0].is_rematch_waiting
    with refused("room_full"):
        await rooms.join(offer.id, "A stranger")
    state = await rooms.state(await world.rematch(ana))
    assert (state.id, state.status, state.seat, state.rules.goals) == (offer.id, "playing", 0, 2)


async def test_two_offers_at_once_make_one_game(world, rooms):
    ana, luis = await asyncio.gather(*map(world.rematch, await ended(world)))
    assert (ana.room_id, (await rooms.state(ana)).status) == (luis.room_id, "playing")


async def test_alone_it_starts_at_once_but_not_before_the_end(world, rooms):
    ana = await world.room(HUMAN, BOT)
    with refused("not_over"):
        await rooms.rematch(ana)
    await rooms.stop(ana)
    assert (await rooms.state(await world.rematch(ana))).status == "playing"


async def test_someone_who_declines_can_change_their_mind(world, rooms):
    ana, luis = await ended(world)
    offer = await world.rematch(ana)
    await rooms.leave(replace(luis, room_id=offer.room_id))
    assert await world.news(offer) == [("declined", 1)]
    state = await rooms.state(await world.rematch(luis))
    assert (state.id, state.status, state.seats[1].name) == (offer.room_id, "playing", "Luis")


async def test_a_bot_can_take_the_seat_of_someone_who_never_answers(world, rooms):
    ana, luis = await ended(world)
    offer = await world.rematch(ana)
    assert (await rooms.seat_bot(offer, 1, "easy")).status == "playing"
    late = await rooms.state(await world.rematch(luis))
    assert (late.status, late.mine, late.is_host) == ("waiting", [1], True)


@pytest.mark.parametrize("fate", ["finished", "cancelled", "deleted"])
async def test_an_older_game_never_leads_to_a_rematch_that_is_gone(world, rooms, fate):
    ana, luis = await ended(world)
    first = await world.rematch(ana)
    if fate == "finished":
        await world.rematch(luis)
    await (rooms.delete(first) if fate == "deleted" else rooms.stop(first))
    hers, his = await world.rematch(ana), await world.rematch(luis)
    assert hers.room_id == his.room_id != first.room_id
    assert (await rooms.state(hers)).status == "playing"


async def test_a_seat_claimed_after_the_rematch_began_moves_there_too(world, rooms):
    ana, luis = await world.pair()
    secret = await rooms.offer_seat(luis, 1)
    await rooms.stop(ana)
    rematch, _ = await world.rematch(ana), await world.rematch(luis)
    state = await rooms.state(await world.rematch(await world.claim(luis, secret)))
    assert (state.id, state.seat, state.status) == (rematch.room_id, 1, "playing")
