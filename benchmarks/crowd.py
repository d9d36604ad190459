"""A server in its own process, and rooms full of scripted players to load it."""

import asyncio
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, Self

import aiohttp
import orjson
import psutil

from benchmarks.revisions import Revision

ENDLESS_ROUND = ("r3-g3", "b3-k3", "r3-t", "b3-t")
_CLIENTS = count(1)


@contextmanager
def process(
    *arguments: str, revision: Revision | None = None
) -> Iterator[tuple[str, psutil.Process]]:
    """Runs a module that prints its URL first."""
    command = revision.command("-m", *arguments) if revision else [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout
            yield re.findall(r"http://\S+", child.stdout.readline())[0], psutil.Process(child.pid)
        finally:
            child.terminate()


def session(url: str) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0)
    return aiohttp.ClientSession(url, connector=connector, raise_for_status=True)


def family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def new_client() -> dict[str, str]:
    """Return the header by which a proxy would name one more household."""
    number = next(_CLIENTS)
    return {"X-Forwarded-For": f"198.18.{number // 256}.{number % 256}"}


async def post(
    http: aiohttp.ClientSession, path: str, body: object, client: dict[str, str], token: str = ""
) -> Any:
    headers = client | {"Authorization": f"Bearer {token}"} if token else client
    async with http.post(path, data=orjson.dumps(body), headers=headers) as reply:
        return orjson.loads(await reply.read())


class Pair:
    """Two people in a room, each with a socket. A page asks for changes, and a program does not."""

    def __init__(
        self, http: aiohttp.ClientSession, room_id: str, tokens: list[str], client: dict[str, str]
    ) -> None:
        self.turns = self.pushed_bytes = 0
        self._http, self._path, self._tokens = http, f"/api/rooms/{room_id}", tokens
        self._client = client
        self._sockets: list[aiohttp.ClientWebSocketResponse] = []
        self._state: dict[str, Any] = {}

    @classmethod
    async def seated(
        cls,
        http: aiohttp.ClientSession,
        client: dict[str, str] | None = None,
        hello: dict[str, bool] | None = None,
        cards_only: bool = False,
    ) -> Self:
        client = client or new_client()
        room = {"seats": [{"kind": "human"}, {"kind": "open"}], "cards_only": cards_only}
        made = await post(http, "/api/rooms", room, client)
        joined = await post(http, f"/api/rooms/{made['id']}/join", {"name": "Luis"}, client)
        pair = cls(http, made["id"], [made["token"], joined["token"]], client)
        for token in pair._tokens:
            socket = await http.ws_connect(f"{pair._path}/live", headers=client)
            await socket.send_json({"type": "hello", "token": token, **(hello or {})})
            pair._state = (await socket.receive_json())["state"]
            pair._sockets.append(socket)
        return pair

    async def move(self) -> float:
        """Returns the moment at which the other seat heard of it."""
        seat, version = self._state["turn"], self._state["version"]
        move = ENDLESS_ROUND[self.turns % len(ENDLESS_ROUND)]
        if seat is None:  # With cards only, one seat exchanges for ever.
            seat, move = self._state["seat"], f"x:{self._state['hand'][0]}"
        body, path = {"version": version, "move": move}, f"{self._path}/moves"
        self._state = await post(self._http, path, body, self._client, self._tokens[seat])
        assert re.search(f'"version":{version + 1}[,}}]', await self._next_push(1 - seat))
        heard_at = time.perf_counter()
        await self._next_push(seat)
        self.turns += 1
        return heard_at

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def _next_push(self, seat: int) -> str:
        while (text := await self._sockets[seat].receive_str()).startswith('{"type":"presence"'):
            pass
        self.pushed_bytes += len(text)
        return text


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
