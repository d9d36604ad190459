"""A public address for friends anywhere, which lasts as long as the server does."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from starlette.types import ASGIApp, Receive, Scope, Send

from piramides.rooms.errors import RefusedError
from piramides.server import cloudflared
from piramides.server.network import is_loopback

Listen = Callable[[], tuple[int, Callable[[], Awaitable[None]]]]
"""Starts a listener for `Visitors`, and returns its port and the way to stop it."""

_CLAIMS_ABOUT_ORIGIN = (b"forwarded", b"x-forwarded-", b"x-real-ip", b"x-piramides-owner")


class Tunnel:
    def __init__(self, listen: Listen, seconds_to_open: float, root_path: str) -> None:
        self.url: str | None = None
        self.is_lost = False
        """Whether it ended by itself, and has not been opened or closed since."""
        self._listen, self._seconds, self._root_path = listen, seconds_to_open, root_path
        self._running = AsyncExitStack()
        self._switching = asyncio.Lock()
        self._program: cloudflared.Cloudflared | None = None
        self._watching: asyncio.Task[None] | None = None

    async def open(self) -> str:
        """Return the public address, once Cloudflare has accepted the connection."""
        async with self._switching:
            if not self.url:
                self.url, self.is_lost = await self._start(cloudflared.find()), False
            return self.url

    async def close(self) -> None:
        if self._program and not self.url:  # It is still starting, which may take long.
            await self._program.stop()
        async with self._switching:
            self.url, self.is_lost = None, False
            await self._running.aclose()

    async def wait_until_it_ends(self) -> None:
        if self._watching:
            await asyncio.shield(self._watching)

    async def _start(self, path: str) -> str:
        async with AsyncExitStack() as starting:
            port, stop_listening = self._listen()
            starting.push_async_callback(self._stop, stop_listening)
            self._program = program = cloudflared.Cloudflared(path, port)
            if not (await asyncio.wait([program.address], timeout=self._seconds))[0]:
                raise RefusedError("tunnel_too_slow")
            if not (address := program.address.result()):
                raise RefusedError("tunnel_failed", reason=program.last_words)
            self._running = starting.pop_all()
        self._watching = asyncio.create_task(self._watch(program))
        return f"{address}{self._root_path}/"

    async def _stop(self, stop_listening: Callable[[], Awaitable[None]]) -> None:
        """Finish the visitors' requests while their replies can still reach them."""
        program = self._program
        try:
            await stop_listening()
        finally:
            if program:
                await program.stop()

    async def _watch(self, program: cloudflared.Cloudflared) -> None:
        await program.ended.wait()
        async with self._switching:
            if self._program is program and self.url:
                self.url, self.is_lost = None, True
                await self._running.aclose()


class Visitors:
    """The app behind the tunnel's own listener, to which everyone connects from loopback.

    Each is counted by the address that Cloudflare gives, and none can pass for this computer.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [one for one in scope["headers"] if not one[0].startswith(_CLAIMS_ABOUT_ORIGIN)]
        address = dict(headers).get(b"cf-connecting-ip", b"").decode("latin-1")
        client = (address if address and not is_loopback(address) else "unknown", 0)
        scheme = "https" if scope["type"] == "http" else "wss"
        visit = {**scope, "headers": headers, "client": client, "scheme": scheme}
        await self._app(visit, receive, send)
