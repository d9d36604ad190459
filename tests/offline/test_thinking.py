"""The worker's backend has one thread, which a search must share."""

import asyncio

import pytest

from piramides import STANDARD_DECK, Rules, SetupError
from piramides.bots.kernel import module
from piramides.offline import backend
from piramides.rooms.deal import NewSeat
from piramides.rooms.events import Options
from tests.hosting import StackedDealer
from tests.rooms.fakes import ListStore

HUMAN = NewSeat(kind="human")


@pytest.fixture(autouse=True)
def first_seat_starts(monkeypatch):
    monkeypatch.setattr("random.SystemRandom", StackedDealer)


async def open_room(*seats):
    rooms = backend.create_backend(ListStore()).rooms
    made = await rooms.create(seats, Options(), Rules(start="loose"), STANDARD_DECK)
    return rooms, await rooms.identify(made.id, made.token)


async def first_move(rooms, viewer):
    while not (await rooms.state(viewer)).turns:
        await asyncio.sleep(0.01)


@pytest.fixture
def batches(monkeypatch):
    """The kernel's batches of playouts so far. A search pauses after each, however quick it was."""
    names, run = [], module.run

    def noting(name, block):
        if name == "try_moves":
            names.append(name)
        return run(name, block)

    monkeypatch.setattr(module, "run", noting)
    monkeypatch.setattr(backend, "_SECONDS_BETWEEN_PAUSES", 0)
    return names


async def look_once_a_search_has_begun(rooms, viewer, batches):
    while not batches:
        await asyncio.sleep(0)
    return await rooms.state(viewer), len(batches)


@pytest.mark.parametrize("level", ["skilled", "expert", "veteran", "master"])
def test_a_call_is_answered_in_the_middle_of_a_bots_search(level, batches):
    async def play():
        rooms, viewer = await open_room(NewSeat(kind="bot", level=level), HUMAN)
        state, batches_by_then = await look_once_a_search_has_begun(rooms, viewer, batches)
        await first_move(rooms, viewer)
        assert state.turns == 0
        assert batches_by_then < len(batches)

    asyncio.run(asyncio.wait_for(play(), 60))


def test_a_call_is_answered_in_the_middle_of_a_hint(batches):
    async def play():
        rooms, viewer = await open_room(HUMAN, NewSeat(kind="bot"))
        hint = asyncio.create_task(rooms.hint(viewer))
        _, batches_by_then = await look_once_a_search_has_begun(rooms, viewer, batches)
        await hint
        assert batches_by_then < len(batches)

    asyncio.run(asyncio.wait_for(play(), 60))


def test_the_usual_bot_plays_for_one_that_can_no_longer_run(monkeypatch, caplog):
    def broken(name, block):
        raise SetupError("expert_missing", reason="broken")

    async def play():
        rooms, viewer = await open_room(NewSeat(kind="bot", level="master"), HUMAN)
        monkeypatch.setattr(module, "run", broken)
        await first_move(rooms, viewer)

    asyncio.run(asyncio.wait_for(play(), 60))
    assert "The normal bot plays in its place." in caplog.text
