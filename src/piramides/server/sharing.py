"""Where other devices can reach this server, and opening it to them."""

import asyncio
from typing import Protocol

import segno

from piramides.app import results
from piramides.rooms.errors import RefusedError


class Lan(Protocol):
    """The server's listeners on the local network."""

    is_switchable: bool

    def urls(self) -> list[str]: ...
    async def open(self) -> None: ...
    async def close(self) -> None: ...


class Sharing:
    """The calls' `Network`. Only a page on this computer learns or changes its local addresses."""

    def __init__(self, public_url: str | None) -> None:
        self.lan: Lan | None = None
        """Set once the server is listening."""

        self._public_url = public_url

    def describe(self, is_local: bool) -> results.Network:
        lan = self.lan if is_local else None
        urls = [self._public_url] if self._public_url else lan.urls() if lan else []
        return results.Network(urls=urls, can_switch=bool(lan and lan.is_switchable))

    async def switch(self, is_open: bool, is_local: bool) -> results.Network:
        if not (self.lan and self.lan.is_switchable and is_local):
            raise RefusedError("only_this_computer")
        await (self.lan.open() if is_open else self.lan.close())
        return self.describe(is_local)

    async def qr_code(self, text: str) -> list[str]:
        code = await asyncio.to_thread(segno.make_qr, text)
        return ["".join(map(str, row)) for row in code.matrix]
