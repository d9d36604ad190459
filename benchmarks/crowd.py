"""A server in its own process, and rooms full of scripted players to load it."""

import asyncio
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import aiohttp
import orjson
import psutil

ENDLESS_ROUND = ("r3-g3", "b3-k3", "r3-t", "b3-t")


@contextmanager
def process(*arguments: str) -> Iterator[tuple[str, psutil.Process]]:
    """Runs a module that prints its URL first."""
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout
            yield re.findall(r"http://\S+", child.stdout.readline())[0], psutil.Process(child.pid)
        finally:
            child.terminate()


def session(url: str) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0)
    return aiohttp.ClientSession(url, connector=connector, raise_for_status=True)


async def post(http: aiohttp.ClientSession, path: str, body: object, token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with http.post(path, json=body, headers=headers) as reply:
        return orjson.loads(await reply.read())


class Pair:
    """Two people in a room, each with a socket."""

    def __init__(self, http: aiohttp.ClientSession, room_id: str, tokens: list[str]) -> None:
        self.turns = 0
        self._http, self._path, self._tokens = http, f"/api/rooms/{room_id}", tokens
        self._sockets: list[aiohttp.ClientWebSocketResponse] = []
        self._state: dict[str, Any] = {}

    @classmethod
    async def seated(cls, http: aiohttp.ClientSession) -> Self:
        made = await post(http, "/api/rooms", {"seats": [{"kind": "human"}, {"kind": "open"}]})
        joined = await post(http, f"/api/rooms/{made['id']}/join", {"name": "Luis"})
        pair = cls(http, made["id"], [made["token"], joined["token"]])
        for token in pair._tokens:
            socket = await http.ws_connect(f"{pair._path}/live")
            await socket.send_json({"type": "hello", "token": token})
            pair._state = (await socket.receive_json())["state"]
            pair._sockets.append(socket)
        return pair

    async def move(self) -> float:
        """Returns the moment at which the other seat heard of it."""
        seat, version = self._state["turn"], self._state["version"]
        body = {"version": version, "move": ENDLESS_ROUND[self.turns % len(ENDLESS_ROUND)]}
        self._state = await post(self._http, f"{self._path}/moves", body, self._tokens[seat])
        assert f'"version":{version + 1},' in await self._next_push(1 - seat)
        heard_at = time.perf_counter()
        await self._next_push(seat)
        self.turns += 1
        return heard_at

    async def _next_push(self, seat: int) -> str:
        return await self._sockets[seat].receive_str()


async def p99_at_a_move_a_second(pairs: Sequence[Pair], seconds: int) -> float:
    """Measure the p99 delay in ms. It runs from when each move was due, so no stall can hide."""
    delays: list[float] = []

    async def play(pair: Pair, start: float) -> None:
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            delays.append(await pair.move() - (start + second))

    rng, now = random.Random(0), time.perf_counter()
    await asyncio.gather(*(play(pair, now + 0.1 + rng.random()) for pair in pairs))
    return sorted(delays)[int(len(delays) * 0.99)] * 1000
