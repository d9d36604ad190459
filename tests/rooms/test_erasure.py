import pytest

from piramides.rooms import commands
from tests.hosting import HUMAN, OPEN
from tests.rooms.fakes import refused

pytestmark = pytest.mark.anyio


def kept(world, *names):
    """Those of these names that are anywhere in the store."""
    text = repr(([body for _, body in world.store.events], world.store.summary_rows))
    return [name for name in names if name in text]


async def erase(world, viewer):
    await world.rooms.erase_names(viewer.room_id, world.tokens[viewer.key])


async def stopped_and_played_again(world, ana, luis):
    await world.rooms.run(ana, commands.StopTheGame())
    return await world.rematch(ana), await world.rematch(luis)


async def test_a_guest_erases_every_name_they_gave_and_the_game_goes_on(world, rooms):
    ana, luis = await world.pair()
    page = await world.subscribe(ana)
    await rooms.run(luis, commands.RenameAPlayer(seat=1, name="Lucho"))
    await world.move(ana, "r3-t")
    await erase(world, luis)
    assert kept(world, "Ana", "Luis", "Lucho") == ["Ana"]
    assert "Lu" not in repr(page.states[-1])
    before = await world.move(luis, "g3-t")
    await erase(world, luis)  # A retry stores nothing.
    rooms.registry.loaded.clear()
    assert await rooms.state(luis) == before


async def test_it_reaches_the_games_before_and_after_and_the_seats_earlier_device(world):
    first = await world.pair()
    ana, luis = await stopped_and_played_again(world, *first)
    new_phone = await world.claim(luis, await world.offer(luis, 1))
    await stopped_and_played_again(world, ana, new_phone)
    await erase(world, new_phone)
    assert kept(world, "Ana", "Luis") == ["Ana"]


async def test_someone_whose_seat_went_to_a_bot_can_erase_the_name_that_it_bears(world, rooms):
    ana, luis = await world.pair()
    await rooms.run(ana, commands.RemoveAPlayer(seat=1, version=2))
    await erase(world, luis)
    assert (kept(world, "Luis"), (await world.public(ana)).seats[1].name) == ([], "")


async def test_nobody_erases_a_name_that_is_not_theirs(world, rooms):
    ana = await world.room(HUMAN | {"name": "Ana"}, HUMAN | {"name": "Bea"}, OPEN, OPEN)
    luis = await world.join(ana)
    await rooms.run(luis, commands.LeaveTheRoom())
    await world.join(ana, "Eva")
    await erase(world, luis)
    assert kept(world, "Ana", "Bea", "Luis", "Eva") == ["Ana", "Bea", "Eva"]
    await erase(world, await world.claim(ana, await world.offer(ana, 1)))
    assert kept(world, "Ana", "Bea", "Eva") == ["Ana", "Eva"]
    assert [seat.name for seat in (await world.public(ana)).seats] == ["Ana", "", "Eva", ""]
    for token in (None, "a stranger's"):
        with refused("bad_token"):
            await rooms.erase_names(ana.room_id, token)


@pytest.mark.parametrize("joins", [False, True])
async def test_deleting_a_room_leaves_in_its_rematch_only_those_who_joined_that(
    world, rooms, joins
):
    ana, luis = await world.pair()
    await rooms.run(ana, commands.StopTheGame())
    await world.rematch(ana)
    if joins:
        await world.rematch(luis)
    await world.delete(ana)
    assert kept(world, "Ana", "Luis") == ["Ana", "Luis"][: 1 + joins]


async def test_a_spectator_is_not_told_a_name_that_was_given_up(world, rooms):
    ana, luis = await world.pair()
    await rooms.run(luis, commands.RenameAPlayer(seat=1, name="Lucho"))
    assert [news.name for news in (await rooms.state(ana)).news] == ["Luis"]
    assert "Luis" not in repr(await world.public(ana))
