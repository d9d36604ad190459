"""Clients that take all that they can, each in a process of its own, until it is ended."""

import asyncio
import contextlib
import multiprocessing
import socket
import time
from collections.abc import AsyncIterator, Callable
from itertools import cycle
from multiprocessing.synchronize import Event
from urllib.parse import urlsplit

import aiohttp

from benchmarks import hostile
from benchmarks.crowd import Pair, session
from benchmarks.limits import status_of_posting

GREEDY = {"X-Forwarded-For": "192.0.2.1"}
GREEDY_ROOMS = 20


def send_hostile_bodies(url: str, is_ready: Event) -> None:
    """Send the hostile bodies in turn with no pause, and abandon a PDF order after each."""
    address, order, bodies = urlsplit(url), hostile.print_order(), list(hostile.bodies())
    head = "POST /ui/print_and_play HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n"
    head += f"Content-Length: {len(order)}\r\n\r\n"
    is_ready.set()
    for _, route, body in cycle(bodies):
        with contextlib.suppress(OSError):
            status_of_posting(url, route, body, GREEDY)
            with socket.create_connection((address.hostname, address.port)) as leaver:
                leaver.sendall(head.encode() + order)
                time.sleep(0.02)


def move_with_no_pause(url: str, is_ready: Event) -> None:
    """Move in many rooms at once, each as soon as the last move has been answered."""

    async def hurry(pair: Pair) -> None:
        while True:
            with contextlib.suppress(aiohttp.ClientResponseError):
                await pair.move()

    async def play() -> None:
        async with session(url) as http:
            pairs = [await Pair.seated(http, GREEDY) for _ in range(GREEDY_ROOMS)]
            is_ready.set()
            await asyncio.gather(*map(hurry, pairs))

    asyncio.run(play())


@contextlib.asynccontextmanager
async def beside(neighbour: Callable[[str, Event], None], url: str) -> AsyncIterator[None]:
    spawn = multiprocessing.get_context("spawn")
    child = spawn.Process(target=neighbour, args=[url, is_ready := spawn.Event()], daemon=True)
    child.start()
    try:
        await asyncio.to_thread(is_ready.wait)
        yield
        assert child.is_alive()
    finally:
        child.terminate()
