import asyncio

import pytest

from tests.rooms.fakes import World


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def world(anyio_backend):
    """Asking for this makes an async test run."""
    world = World()
    periodic_work = asyncio.create_task(world.rooms.run_maintenance(retention_days=30))
    yield world
    periodic_work.cancel()


@pytest.fixture
def rooms(world):
    return world.rooms
