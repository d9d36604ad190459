"""Where other devices can reach this server, and opening it to them."""

from typing import Protocol

from piramides.app import results
from piramides.rooms.errors import RefusedError
from piramides.server import cloudflared
from piramides.server.tunnel import Tunnel


class Listeners(Protocol):
    """The server's listeners on the local network, and its tunnel."""

    is_switchable: bool
    tunnel: Tunnel

    def urls(self) -> list[str]: ...
    async def open(self) -> None: ...
    async def close(self) -> None: ...


class Sharing:
    """The calls' `Network`. Only the owner's page learns or changes where the server listens."""

    def __init__(self, public_url: str | None) -> None:
        self.listeners: Listeners | None = None
        """Set once the server is listening."""

        self._public_url = public_url

    def describe(self, is_owner: bool) -> results.Network:
        public = [self._public_url] if self._public_url else []
        if not (listeners := self.listeners if is_owner else None):
            return results.Network(urls=public, can_switch=False)
        return results.Network(
            urls=public or listeners.urls(),
            can_switch=listeners.is_switchable,
            tunnel_url=listeners.tunnel.url,
            is_tunnel_lost=listeners.tunnel.is_lost,
            install_command=None if cloudflared.is_installed() else cloudflared.install_command(),
        )

    async def switch(self, is_open: bool, is_owner: bool) -> results.Network:
        listeners = self._switchable(is_owner)
        await (listeners.open() if is_open else listeners.close())
        return self.describe(is_owner)

    async def switch_tunnel(self, is_open: bool, is_owner: bool) -> results.Network:
        tunnel = self._switchable(is_owner).tunnel
        await (tunnel.open() if is_open else tunnel.close())
        return self.describe(is_owner)

    def _switchable(self, is_owner: bool) -> Listeners:
        if not (self.listeners and self.listeners.is_switchable and is_owner):
            raise RefusedError("only_this_computer")
        return self.listeners
