"""A rematch is an offer that each accepts, and asking for one always leads to a game."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import pytest

from piramides import Rules
from piramides.rooms import commands
from piramides.rooms.errors import RefusedError
from tests.hosting import BOT, HUMAN, OPEN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def ended(world, **options):
    ana, luis = await world.pair(**options)
    await world.rooms.run(ana, commands.StopTheGame())
    return ana, luis


async def test_it_starts_only_when_everyone_has_accepted(world, rooms):
    ana, luis = await ended(world, rules=Rules(goals=2))
    offer = await rooms.state(await world.rematch(luis))
    assert (offer.status, offer.is_host, offer.hand) == ("waiting", True, [])
    assert [seat.invited for seat in offer.seats] == [True, False]
    assert await world.news(ana) == [("rematch_offered", 1)]
    assert (await world.listed(ana))[0].is_rematch_waiting
    with refused("room_full"):
        await rooms.join(offer.id, commands.Joining(name="A stranger"))
    state = await rooms.state(await world.rematch(ana))
    assert (state.id, state.status, state.seat, state.rules.goals) == (offer.id, "playing", 0, 2)


async def test_two_offers_at_once_make_one_game(world, rooms):
    ana, luis = await asyncio.gather(*map(world.rematch, await ended(world)))
    assert (ana.room_id, (await rooms.state(ana)).status) == (luis.room_id, "playing")


async def test_alone_it_starts_at_once_but_not_before_the_end(world, rooms):
    ana = await world.room(HUMAN, BOT)
    with refused("not_over"):
        await rooms.rematch(ana)
    await rooms.run(ana, commands.StopTheGame())
    assert (await rooms.state(await world.rematch(ana))).status == "playing"


async def test_someone_who_declines_can_change_their_mind(world, rooms):
    ana, luis = await ended(world)
    offer = await world.rematch(ana)
    await rooms.run(replace(luis, room_id=offer.room_id), commands.LeaveTheRoom())
    assert await world.news(offer) == [("declined", 1)]
    state = await rooms.state(await world.rematch(luis))
    assert (state.id, state.status, state.seats[1].name) == (offer.room_id, "playing", "Luis")


async def test_a_bot_can_take_the_seat_of_someone_who_never_answers(world, rooms):
    ana, luis = await ended(world)
    offer = await world.rematch(ana)
    assert (await rooms.run(offer, commands.SeatABot(seat=1, level="easy"))).status == "playing"
    late = await rooms.state(await world.rematch(luis))
    assert (late.status, late.mine, late.is_host) == ("waiting", [1], True)


@pytest.mark.parametrize("fate", ["finished", "cancelled", "deleted"])
async def test_an_older_game_never_leads_to_a_rematch_that_is_gone(world, rooms, fate):
    ana, luis = await ended(world)
    first = await world.rematch(ana)
    if fate == "finished":
        await world.rematch(luis)
    await (world.delete(first) if fate == "deleted" else rooms.run(first, commands.StopTheGame()))
    assert ((await rooms.state(luis)).rematch is None) == (fate != "finished")
    hers, his = await world.rematch(ana), await world.rematch(luis)
    assert hers.room_id == his.room_id != first.room_id
    assert (await rooms.state(hers)).status == "playing"


async def test_a_seat_claimed_after_the_rematch_began_moves_there_too(world, rooms):
    ana, luis = await world.pair()
    secret = await world.offer(luis, 1)
    await rooms.run(ana, commands.StopTheGame())
    rematch, _ = await world.rematch(ana), await world.rematch(luis)
    state = await rooms.state(await world.rematch(await world.claim(luis, secret)))
    assert (state.id, state.seat, state.status) == (rematch.room_id, 1, "playing")


async def test_withdrawing_a_mistaken_win_calls_off_the_rematch_on_offer(world, rooms):
    ana, luis = await world.pair(cards_only=True, rules=Rules(goals=1))
    await world.move(ana, "show:taxi")
    offer = await world.rematch(luis)
    state = await world.move(ana, "withdraw:taxi")
    assert (state.status, state.rematch) == ("playing", None)
    assert (await rooms.state(offer)).status == "closed"
    assert await world.news(offer) == [("win_withdrawn", 0)]


async def test_a_claim_that_is_retried_still_reaches_the_rematch(world, rooms, monkeypatch):
    ana, luis = await world.pair()
    claim = commands.SeatClaim(secret=await world.offer(luis, 1), request_id="r" * 20)
    await rooms.run(ana, commands.StopTheGame())
    _, old = await world.rematch(ana), await world.rematch(luis)
    with monkeypatch.context() as patch, refused("store_failed"):
        rematch = rooms.registry.loaded[old.room_id]
        change = rooms.registry.change

        async def fail_for_the_rematch(live, *rest):
            world.store.is_down = live is rematch
            return await change(live, *rest)

        patch.setattr(rooms.registry, "change", fail_for_the_rematch)
        await rooms.claim_seat(ana.room_id, claim)
    world.store.is_down = False
    token = (await rooms.claim_seat(ana.room_id, claim)).token
    assert (await rooms.state(await rooms.identify(old.room_id, token))).seat == 1
    assert (await rooms.state(old)).hand == []


async def test_a_claimed_seat_is_found_in_a_rematch_where_its_player_sits_elsewhere(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    luis, eva = await world.join(ana), await world.join(ana, "Eva")
    secret = await world.offer(eva, 2)
    await rooms.run(ana, commands.StopTheGame())
    rematch = await world.rematch(ana)
    for one in (luis, eva):
        await rooms.run(replace(one, room_id=rematch.room_id), commands.LeaveTheRoom())
    await world.rematch(eva)
    phone = await world.claim(eva, secret)
    assert (await rooms.state(replace(phone, room_id=rematch.room_id))).mine == [1]


async def test_the_score_runs_on_through_a_new_phone_and_a_deleted_game(world, rooms):
    first = ana, luis = await world.pair()
    for loser in (1, 0, 1):
        await rooms.run((ana, luis)[loser], commands.Resigning())
        ana, luis = await world.rematch(ana), await world.rematch(luis)
        luis = await world.claim(luis, await world.offer(luis, 1))
    await world.delete(first[0])
    assert vars(await rooms.score(ana)) == {"games": 3, "wins": [2, 1]}

    await rooms.run(luis, commands.Resigning())
    ana = await world.rematch(ana)
    await rooms.run(replace(luis, room_id=ana.room_id), commands.LeaveTheRoom())
    await world.join(ana, "Eva")
    assert vars(await rooms.score(ana)) == {"games": 4, "wins": [3, 0]}


async def test_a_withdrawn_win_leaves_the_score_and_the_last_room_takes_it_along(world, rooms):
    ana, luis = await world.pair(cards_only=True, rules=Rules(goals=1))
    await world.move(ana, "show:taxi")
    called_off = await world.rematch(ana)
    await world.move(ana, "withdraw:taxi")
    await world.move(luis, "show:boat")
    again = await world.rematch(ana)
    assert vars(await rooms.score(again)) == {"games": 1, "wins": [0, 1]}
    for viewer in (ana, called_off, again):
        await world.delete(viewer)
    assert world.store.events == []


async def test_a_latecomers_own_rematch_leaves_the_tables_score_alone(world, rooms):
    ana, luis = await world.pair()
    await rooms.run(luis, commands.Resigning())
    ana = await world.rematch(ana)
    await rooms.run(ana, commands.SeatABot(seat=1, level="easy"))
    his = await world.rematch(luis)
    await rooms.run(ana, commands.Resigning())
    hers = await world.rematch(ana)
    assert hers.room_id != his.room_id
    assert vars(await rooms.score(hers)) == {"games": 2, "wins": [1, 1]}
    await rooms.run(hers, commands.Resigning())
    await world.delete(hers)
    assert vars(await rooms.score(ana)) == {"games": 3, "wins": [1, 2]}


async def test_the_score_outlives_a_restore_and_never_holds_up_a_deletion(world, rooms):
    first = await world.room(HUMAN, BOT)
    await rooms.run(first, commands.Resigning())
    second = await world.rematch(first)
    await rooms.run(second, commands.Resigning())
    third = await world.rematch(second)
    world.store.summary_rows.clear()  # A browser's backup holds none.
    await world.delete(first)
    assert vars(await rooms.score(third)) == {"games": 2, "wins": [0, 2]}

    await rooms.run(third, commands.Resigning())
    world.store.is_down = True  # Here that refuses only appends, as a full disk does.
    with suppress(RefusedError):  # Nor can the game before be told.
        await world.delete(third)
    assert await world.store.rows(third.room_id) == []
