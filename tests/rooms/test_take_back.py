import pytest

from tests.hosting import HUMAN, OPEN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


async def test_one_device_takes_back_even_a_drawn_card_until_a_seat_has_moved_away(world, rooms):
    both = await world.room(HUMAN, HUMAN)
    version = (await world.move(both, "x:bee")).version
    state = await world.take_back(both)
    assert (state.turns, state.version) == (0, version + 1)
    await world.move(both, "x:bee")
    await world.claim(both, await rooms.offer_seat(both, 1))
    with refused("no_take_back"):
        await world.take_back(both)


async def test_between_devices_a_take_back_needs_everyone(world, rooms):
    ana = await world.room(HUMAN, OPEN, OPEN)
    luis, eva = await world.join(ana), await world.join(ana, "Eva")
    await world.move(ana, "r3-t")
    await world.move(luis, "g3-t")
    await world.take_back(ana)
    assert (await rooms.answer_take_back(luis, 0, agree=True)).turns == 2
    assert (await rooms.answer_take_back(eva, 0, agree=False)).take_back is None
    await world.take_back(ana)
    assert (await rooms.answer_take_back(eva, 0, agree=True)).turns == 2
    assert (await rooms.answer_take_back(luis, 0, agree=True)).turns == 0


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
