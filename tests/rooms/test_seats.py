"""Joining, leaving, moving a seat, and ending a room."""

import pytest

from tests.hosting import BOT, HUMAN, OPEN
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


async def test_deleting_a_room_tells_its_subscribers_and_drops_it_from_lists(world, rooms):
    (ana, luis), other = await world.pair(), await world.room(HUMAN, OPEN)
    page = await world.subscribe(luis)
    await rooms.delete(ana)
    assert page.closed_with == "no_such_room"
    assert [one.id for one in await rooms.summaries([ana.room_id, other.room_id])] == [
        other.room_id
    ]


async def test_a_short_request_id_is_a_retry_only_until_its_token_is_used(world, rooms):
    room_id, long_id = (await world.room(OPEN, OPEN, OPEN)).room_id, "x" * 16
    short, long = await rooms.join(room_id, "Ana", "1"), await rooms.join(room_id, "Eva", long_id)
    for joined in (short, long):
        await rooms.identify(room_id, joined.token)
    stranger = await rooms.join(room_id, "Ana", "1")
    assert (stranger.seat, stranger.token == short.token) == (2, False)
    await world.clock.advance(700)  # The room leaves memory.
    assert await rooms.join(room_id, "Eva", long_id) == long
    with refused("room_full"):
        await rooms.join(room_id, "Ana", "1")


async def test_a_second_link_for_a_seat_leaves_the_first_working_until_one_is_used(world, rooms):
    ana, _ = await world.pair()
    first, second = await rooms.offer_seat(ana, 0), await rooms.offer_seat(ana, 0)
    await world.claim(ana, first)
    with refused("link_used"):
        await world.claim(ana, second)


async def test_the_host_frees_the_seat_of_a_person_or_a_bot_before_the_game(world, rooms):
    ana = await world.room(HUMAN, OPEN, BOT, OPEN)
    token = (await rooms.join(ana.room_id, "Luis")).token
    page = await world.subscribe(luis := await rooms.identify(ana.room_id, token))
    with refused("not_host"):
        await rooms.remove_player(luis, 0, version=2)
    with refused("stale_version"):
        await rooms.remove_player(ana, 1, version=1)
    await rooms.remove_player(ana, 1, version=2)
    state = await rooms.remove_player(ana, 2, version=3)
    assert [seat.kind for seat in state.seats] == ["human", "open", "open", "open"]
    assert page.closed_with == await rooms.departure(ana.room_id, token) == "seat_removed"


async def test_giving_up_a_seat_is_not_called_moving_it(world, rooms):
    luis = await world.join(await world.room(HUMAN, OPEN, OPEN))
    page = await world.subscribe(luis)
    await rooms.leave(luis)
    assert page.closed_with == "seat_left"


@pytest.mark.parametrize(("simple", "level"), [(False, "normal"), (True, "easy")])
async def test_the_host_gives_a_seat_to_a_bot_and_can_reissue_it(world, rooms, simple, level):
    ana, _ = await world.pair(simple=simple)
    seat = (await rooms.remove_player(ana, 1, version=2)).seats[1]
    assert (seat.kind, seat.name, seat.level) == ("bot", "Luis", level)
    world.thinker.script = ["b3-t"]
    await world.move(ana, "r3-t")
    await world.clock.advance(1)
    state = await rooms.state(await world.claim(ana, await rooms.reissue_seat(ana, 1)))
    assert (state.seats[1].kind, state.hand) == ("human", ["boat", "house", "fish"])
    assert [turn.by_stand_in for turn in state.moves] == [False, True]
    assert await world.news(ana) == [("given_to_a_bot", 1), ("reissued", 1), ("reclaimed", 1)]


async def test_only_the_host_reissues_and_never_a_bots_own_seat(world, rooms):
    ana = await world.room(HUMAN, OPEN, BOT)
    page = await world.subscribe(luis := await world.join(ana))
    with refused("not_host"):
        await rooms.reissue_seat(luis, 0)
    with refused("seat_is_a_bot"):
        await rooms.reissue_seat(ana, 2)
    await world.claim(ana, await rooms.reissue_seat(ana, 1))
    assert page.closed_with == "seat_reissued"


async def test_a_player_changes_their_own_name_and_no_two_share_a_picture(world, rooms):
    ana, luis = await world.pair()
    with refused("not_your_seat"):
        await rooms.rename(luis, 0, "Eva", "")
    with refused("field_choice"):
        await rooms.rename(luis, 1, "Eva", "dragon")
    await rooms.rename(ana, 0, "Ana", "fox")
    state = await rooms.rename(luis, 1, " Eva ", "fox")
    assert [(seat.name, seat.picture) for seat in state.seats] == [("Ana", "fox"), ("Eva", "cat")]
    assert [(one.kind, one.name) for one in state.news] == [("renamed", "Luis")]
