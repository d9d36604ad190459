"""Joining, leaving, moving a seat, and ending a room."""

import pytest

from piramides.rooms import commands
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
    first = await rooms.join(room_id, commands.Joining(name="Ana", request_id="one" * 6))
    assert (
        await rooms.join(room_id, commands.Joining(name="Luis", request_id="two" * 6))
    ).seat == 1
    assert await rooms.join(room_id, commands.Joining(name="Ana", request_id="one" * 6)) == first
    with refused("room_full"):
        await rooms.join(room_id, commands.Joining(name="Eva"))


async def test_only_the_host_seats_a_bot_stops_or_deletes(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    luis = await world.join(ana)
    for attempt in (
        rooms.run(luis, commands.SeatABot(seat=2, level="easy")),
        rooms.run(luis, commands.StopTheGame()),
        world.delete(luis),
    ):
        with refused("not_host"):
            await attempt
    with refused("seat_not_open"):
        await rooms.run(ana, commands.SeatABot(seat=1, level="easy"))
    assert (await rooms.run(ana, commands.SeatABot(seat=2, level="easy"))).status == "playing"
    assert (await rooms.run(ana, commands.StopTheGame())).status == "closed"
    with refused("game_over"):
        await world.move(ana, "r3-t")


async def test_nobody_sees_a_hand_before_the_start_so_leaving_frees_the_seat_safely(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN, open_hands=True)
    luis = await world.join(ana)
    state = await rooms.state(luis)
    assert (state.hand, state.hands) == ([], None)
    await rooms.run(luis, commands.LeaveTheRoom())
    with refused("bad_token"):
        await rooms.run(luis, commands.LeaveTheRoom())
    assert (await rooms.join(ana.room_id, commands.Joining(name="Eva"))).seat == 1


async def test_a_link_moves_a_seat_once_and_the_host_goes_with_it(world, rooms):
    ana, luis = await world.pair()
    with refused("not_host"):
        await world.offer(luis, 0)
    secret, old_tab = await world.offer(ana, 0), await world.subscribe(ana)
    phone = await rooms.state(await world.claim(ana, secret))
    assert (phone.hand[0], phone.is_host, old_tab.closed_with) == ("taxi", True, "seat_moved")
    with refused("bad_token"):
        await world.move(ana, "r3-t")
    with refused("link_used"):
        await world.claim(ana, secret)


async def test_a_link_works_for_ten_minutes(world, rooms):
    ana, luis = await world.pair()
    hers, his = await world.offer(ana, 0), await world.offer(luis, 1)
    await world.clock.advance(599)
    await world.claim(ana, hers)
    await world.clock.advance(2)
    with refused("link_used"):
        await world.claim(luis, his)


async def test_deleting_a_room_tells_its_subscribers_and_drops_it_from_lists(world, rooms):
    (ana, luis), other = await world.pair(), await world.room(HUMAN, OPEN)
    page = await world.subscribe(luis)
    await world.delete(ana)
    assert page.closed_with == "no_such_room"
    assert [one.id for one in await world.listed(ana, other)] == [other.room_id]


async def test_a_request_id_that_could_be_guessed_is_refused(world, rooms):
    room_id = (await world.room(OPEN, OPEN)).room_id
    for short in ("", "1", "x" * 15):
        with refused("short_request_id"):
            await rooms.join(room_id, commands.Joining(name="Ana", request_id=short))
    joining = commands.Joining(name="Eva", request_id="x" * 16)
    first = await rooms.join(room_id, joining)
    await world.clock.advance(700)  # The room leaves memory.
    assert (first.seat, await rooms.join(room_id, joining)) == (0, first)


async def test_a_second_link_for_a_seat_leaves_the_first_working_until_one_is_used(world, rooms):
    ana, _ = await world.pair()
    first, second = await world.offer(ana, 0), await world.offer(ana, 0)
    await world.claim(ana, first)
    with refused("link_used"):
        await world.claim(ana, second)


async def test_the_host_frees_the_seat_of_a_person_or_a_bot_before_the_game(world, rooms):
    ana = await world.room(HUMAN, OPEN, BOT, OPEN)
    token = (await rooms.join(ana.room_id, commands.Joining(name="Luis"))).token
    page = await world.subscribe(luis := await rooms.identify(ana.room_id, token))
    with refused("not_host"):
        await rooms.run(luis, commands.RemoveAPlayer(seat=0, version=2))
    with refused("stale_version"):
        await rooms.run(ana, commands.RemoveAPlayer(seat=1, version=1))
    await rooms.run(ana, commands.RemoveAPlayer(seat=1, version=2))
    state = await rooms.run(ana, commands.RemoveAPlayer(seat=2, version=3))
    assert [seat.kind for seat in state.seats] == ["human", "open", "open", "open"]
    assert page.closed_with == await rooms.departure(ana.room_id, token) == "seat_removed"


async def test_giving_up_a_seat_is_not_called_moving_it(world, rooms):
    luis = await world.join(await world.room(HUMAN, OPEN, OPEN))
    page = await world.subscribe(luis)
    await rooms.run(luis, commands.LeaveTheRoom())
    assert page.closed_with == "seat_left"


@pytest.mark.parametrize(("simple", "level"), [(False, "normal"), (True, "easy")])
async def test_the_host_gives_a_seat_to_a_bot_and_can_reissue_it(world, rooms, simple, level):
    ana, _ = await world.pair(simple=simple)
    seat = (await rooms.run(ana, commands.RemoveAPlayer(seat=1, version=2))).seats[1]
    assert (seat.kind, seat.name, seat.level) == ("bot", "Luis", level)
    world.thinker.script = ["b3-t"]
    await world.move(ana, "r3-t")
    await world.clock.advance(1)
    state = await rooms.state(await world.claim(ana, await world.offer(ana, 1)))
    assert (state.seats[1].kind, state.hand) == ("human", ["boat", "house", "fish"])
    assert [turn.by_stand_in for turn in state.moves] == [False, True]
    assert await world.news(ana) == [("given_to_a_bot", 1), ("reissued", 1), ("reclaimed", 1)]


async def test_only_the_host_reissues_and_never_a_bots_own_seat(world, rooms):
    ana = await world.room(HUMAN, OPEN, BOT)
    page = await world.subscribe(luis := await world.join(ana))
    with refused("not_host"):
        await world.offer(luis, 0)
    with refused("seat_is_a_bot"):
        await world.offer(ana, 2)
    await world.claim(ana, await world.offer(ana, 1))
    assert page.closed_with == "seat_reissued"


async def test_a_player_changes_their_own_name_and_no_two_share_a_picture(world, rooms):
    ana, luis = await world.pair()
    with refused("not_your_seat"):
        await rooms.run(luis, commands.RenameAPlayer(seat=0, name="Eva", picture=""))
    with refused("field_choice"):
        await rooms.run(luis, commands.RenameAPlayer(seat=1, name="Eva", picture="dragon"))
    await rooms.run(ana, commands.RenameAPlayer(seat=0, name="Ana", picture="fox"))
    state = await rooms.run(luis, commands.RenameAPlayer(seat=1, name=" Eva ", picture="fox"))
    assert [(seat.name, seat.picture) for seat in state.seats] == [("Ana", "fox"), ("Eva", "cat")]
    assert [(one.kind, one.name) for one in state.news] == [("renamed", "Luis")]


async def test_names_that_look_alike_are_numbered_in_each_language(world, rooms):
    people = [HUMAN | {"name": name} for name in ("Ana", "a\u200bna", "tú", "")]
    seats = (await rooms.state(await world.room(*people, BOT))).seats
    assert [seat.shown.en for seat in seats] == ["Ana 1", "a\u200bna 2", "tú 1", "Player 4", "Lana"]
    assert seats[3].shown.es == "Jugador 4"


async def test_a_move_is_stale_only_if_the_table_has_changed(world, rooms):
    ana, luis = await world.pair()
    with refused("stale_version"):
        await rooms.run(ana, commands.Moving(version=1, move="r3-t"))  # From before the start.
    seen = (await world.move(ana, "r3-t")).version
    await world.offer(ana, 0)
    await rooms.run(ana, commands.RenameAPlayer(seat=0, name="Eva"))
    assert (await rooms.run(luis, commands.Moving(version=seen, move="b3-t"))).turns == 2
    with refused("stale_version"):
        await rooms.run(ana, commands.Moving(version=seen, move="g3-t"))
