"""Where other devices can reach this server, and opening it to them."""

from piramides.app import results
from piramides.rooms.errors import RefusedError
from piramides.server import cloudflared
from piramides.server.running import Server


class Sharing:
    """The calls' `Network`. Only the owner's page learns or changes where the server listens."""

    def __init__(self, public_url: str | None) -> None:
        self.server: Server | None = None
        """Set once the server is listening."""

        self._public_url = public_url

    def describe(self, is_owner: bool) -> results.Network:
        public = [self._public_url] if self._public_url else []
        if not (server := self.server if is_owner else None):
            return results.Network(urls=public, can_switch=False)
        return results.Network(
            urls=public or server.urls(),
            can_switch=server.is_switchable,
            tunnel_url=server.tunnel.url,
            is_tunnel_lost=server.tunnel.is_lost,
            install_command=None if cloudflared.path() else cloudflared.install_command(),
        )

    async def switch(self, is_open: bool, is_owner: bool) -> results.Network:
        server = self._switchable(is_owner)
        await (server.open() if is_open else server.close())
        return self.describe(is_owner)

    async def switch_tunnel(self, is_open: bool, is_owner: bool) -> results.Network:
        tunnel = self._switchable(is_owner).tunnel
        await (tunnel.open() if is_open else tunnel.close())
        return self.describe(is_owner)

    def _switchable(self, is_owner: bool) -> Server:
        if not (self.server and self.server.is_switchable and is_owner):
            raise RefusedError("only_this_computer")
        return self.server
