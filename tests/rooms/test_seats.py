"""Joining, leaving, moving a seat, and ending a room."""

import asyncio
from dataclasses import replace

import pytest

from piramides import Rules
from tests.hosting import HUMAN, OPEN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def test_a_short_code_finds_its_room_until_the_game_starts(world, rooms):
    ana = await world.room(HUMAN, OPEN)
    code = (await rooms.state(ana)).code
    assert await rooms.find_by_code(f" {code[:3]}-{code[3:]}") == ana.room_id
    await world.join(ana)
    with refused("no_such_code"):
        await rooms.find_by_code(code)


async def test_a_retried_join_gets_the_same_seat_and_a_full_room_refuses(world, rooms):
    room_id = (await world.room(OPEN, OPEN)).room_id
    first = await rooms.join(room_id, "Ana", "one")
    assert (await rooms.join(room_id, "Luis", "two")).seat == 1
    assert await rooms.join(room_id, "Ana", "one") == first
    with refused("room_full"):
        await rooms.join(room_id, "Eva")


async def test_only_the_host_seats_a_bot_stops_or_deletes(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    luis = await world.join(ana)
    for attempt in (rooms.seat_bot(luis, 2, "easy"), rooms.stop(luis), rooms.delete(luis)):
        with refused("not_host"):
            await attempt
    with refused("seat_not_open"):
        await rooms.seat_bot(ana, 1, "easy")
    assert (await rooms.seat_bot(ana, 2, "easy")).status == "playing"
    assert (await rooms.stop(ana)).status == "closed"
    with refused("game_over"):
        await world.move(ana, "r3-t")


async def test_nobody_sees_a_hand_before_the_start_so_leaving_frees_the_seat_safely(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN, open_hands=True)
    luis = await world.join(ana)
    state = await rooms.state(luis)
    assert (state.hand, state.hands) == ([], None)
    await rooms.leave(luis)
    with refused("bad_token"):
        await rooms.leave(luis)
    assert (await rooms.join(ana.room_id, "Eva")).seat == 1


async def test_a_link_moves_a_seat_once_and_the_host_goes_with_it(world, rooms):
    ana, luis = await world.pair()
    with refused("not_your_seat"):
        await rooms.offer_seat(luis, 0)
    secret, old_tab = await rooms.offer_seat(ana, 0), await world.subscribe(ana)
    phone = await rooms.state(await world.claim(ana, secret))
    assert (phone.hand[0], phone.is_host, old_tab.closed_with) == ("taxi", True, "seat_moved")
    with refused("bad_token"):
        await world.move(ana, "r3-t")
    with refused("link_used"):
        await world.claim(ana, secret)


async def test_a_link_works_for_ten_minutes(world, rooms):
    ana, luis = await world.pair()
    hers, his = await rooms.offer_seat(ana, 0), await rooms.offer_seat(luis, 1)
    await world.clock.advance(599)
    await world.claim(ana, hers)
    await world.clock.advance(2)
    with refused("link_used"):
        await world.claim(luis, his)


async def test_a_rematch_is_one_new_room_where_every_token_works(world, rooms):
    ana, luis = await world.pair(rules=Rules(goals=2))
    with refused("not_over"):
        await rooms.rematch(ana)
    await rooms.stop(ana)
    (new,) = {state.rematch for state in await asyncio.gather(*map(rooms.rematch, (luis, ana)))}
    for seat, player in enumerate((ana, luis)):
        state = await rooms.state(replace(player, room_id=new))
        assert (state.seat, state.status, state.rules.goals) == (seat, "playing", 2)


async def test_a_deleted_rematch_can_be_made_again(world, rooms):
    ana, _ = await world.pair()
    await rooms.stop(ana)
    await rooms.delete(replace(ana, room_id=(await rooms.rematch(ana)).rematch))
    again = replace(ana, room_id=(await rooms.rematch(ana)).rematch)
    assert (await rooms.state(again)).status == "playing"


async def test_deleting_a_room_tells_its_subscribers_and_drops_it_from_lists(world, rooms):
    (ana, luis), other = await world.pair(), await world.room(HUMAN, OPEN)
    page = await world.subscribe(luis)
    await rooms.delete(ana)
    assert page.closed_with == "no_such_room"
    assert [one.id for one in await rooms.summaries([ana.room_id, other.room_id])] == [
        other.room_id
    ]
