import pytest

from piramides.rooms import commands
from tests.hosting import HUMAN, OPEN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def test_between_devices_a_take_back_needs_everyone(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    luis, eva = await world.join(ana), await world.join(ana, "Eva")
    await world.move(ana, "r3-t")
    await world.move(luis, "g3-t")
    await world.take_back(ana)
    assert (await rooms.run(luis, commands.AnswerTakeBack(turns=0, agree=True))).turns == 2
    assert (await rooms.run(eva, commands.AnswerTakeBack(turns=0, agree=False))).take_back is None
    await world.take_back(ana)
    assert (await rooms.run(eva, commands.AnswerTakeBack(turns=0, agree=True))).turns == 2
    assert (await rooms.run(luis, commands.AnswerTakeBack(turns=0, agree=True))).turns == 0


async def test_between_devices_a_take_back_never_crosses_a_drawn_card(world):
    ana, luis = await world.pair()
    await world.move(ana, "y3-k3")
    await world.move(luis, "x:boat")
    for player in (ana, luis):
        with refused("no_take_back"):
            await world.take_back(player)
    await world.move(ana, "g3-y3")
    with refused("no_take_back"):
        await world.take_back(ana)


async def test_a_solo_game_takes_back_a_drawn_card_wherever_its_seat_has_been(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    await rooms.run(await world.join(ana), commands.LeaveTheRoom())
    for seat in (1, 2):
        await rooms.run(ana, commands.SeatABot(seat=seat, level="easy"))
    phone = await world.claim(ana, await world.offer(ana, 0))
    version = (await world.move(phone, "x:bee")).version
    state = await world.take_back(phone)
    assert (state.turns, state.version) == (0, version + 1)


@pytest.mark.parametrize(("open_hands", "obstacle"), [(False, "card_drawn"), (True, None)])
async def test_on_a_shared_device_a_secret_draw_is_final(world, open_hands, obstacle):
    both = await world.room(HUMAN, HUMAN, open_hands=open_hands)
    assert (await world.move(both, "x:bee")).take_back_obstacle == obstacle
    assert (await world.move(both, "r3-t")).take_back_seats == [1]


async def test_giving_a_rival_to_a_bot_does_not_unlock_a_drawn_card(world, rooms):
    ana, _ = await world.pair()
    version = (await world.move(ana, "x:bee")).version
    assert (
        await rooms.run(ana, commands.RemoveAPlayer(seat=1, version=version))
    ).take_back_obstacle == "card_drawn"


async def test_a_request_says_whose_moves_go_and_who_has_yet_to_answer(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    luis, eva = await world.join(ana), await world.join(ana, "Eva")
    assert (await rooms.state(ana)).take_back_obstacle == "no_move"
    for player, move in ((ana, "r3-t"), (luis, "g3-t"), (eva, "b3-t")):
        await world.move(player, move)
    await world.take_back(ana)
    state = await rooms.run(luis, commands.AnswerTakeBack(turns=0, agree=True))
    assert (state.take_back.seats, state.take_back.waiting_for) == ([0, 1, 2], [2])
    assert state.take_back_obstacle == "already_asked"
    (news,) = (await rooms.run(eva, commands.AnswerTakeBack(turns=0, agree=True))).news
    assert (news.kind, news.seats) == ("took_back", [0, 1, 2])


async def test_everyone_is_told_how_a_request_ended(world, rooms):
    ana, luis = await world.pair()
    await world.move(ana, "r3-t")
    for player in (luis, ana):
        await world.take_back(ana)
        await rooms.run(player, commands.AnswerTakeBack(turns=0, agree=False))
    await world.take_back(ana)
    await world.move(luis, "g3-t")
    kinds = [("take_back_refused", 1), ("take_back_withdrawn", 0), ("take_back_lapsed", 0)]
    assert await world.news(ana) == kinds
    await rooms.run(luis, commands.LeaveTheRoom())
    assert (await rooms.state(ana)).take_back_obstacle == "stand_in"


async def test_a_refused_take_back_is_not_asked_again_by_a_retry(world, rooms):
    ana, luis = await world.pair()
    ask = commands.AskTakeBack(version=(await world.move(ana, "r3-t")).version)
    await rooms.run(ana, ask)
    await rooms.run(luis, commands.AnswerTakeBack(turns=0, agree=False))
    with refused("stale_version"):
        await rooms.run(ana, ask)
    assert (await world.take_back(ana)).take_back
