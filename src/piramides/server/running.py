"""Running the server, on one address and perhaps on the local network's, or through a tunnel."""

import asyncio
import contextlib
import gc
import socket
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.types import ASGIApp

from piramides.rooms.errors import RefusedError
from piramides.server import network
from piramides.server.errors import StartError
from piramides.server.http_protocol import BoundedHttp
from piramides.server.settings import Settings
from piramides.server.tunnel import Tunnel, Visitors

_SECONDS_TO_REFUSE_THE_REST = 2

_Stop = Callable[[], Awaitable[None]]


class _MainServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stop_the_others: _Stop):
        super().__init__(config)
        self._stop_the_others = stop_the_others

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Finish what every listener has accepted, and only then close the database."""
        await self._stop_the_others()
        await super().shutdown(sockets)
        if unfinished := self.server_state.tasks:  # Time ran out, or Ctrl-C came twice.
            for task in unfinished:
                if not task.cancelling():
                    task.cancel()
            await asyncio.wait(unfinished, timeout=_SECONDS_TO_REFUSE_THE_REST)
        if self.force_exit:
            await self.lifespan.shutdown()


class _SideServer(uvicorn.Server):
    """A server on the local network, or for the tunnel. It leaves Ctrl-C to the main one."""

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Server:
    def __init__(
        self,
        app: Starlette,
        listener: socket.socket,
        on_switch: Callable[[bool], None] | None = None,
    ) -> None:
        """Given `on_switch`, the owner's page may open or close the LAN. It hears each change."""
        self.host, self.port = listener.getsockname()[:2]
        self._app, self._listener, self._on_switch = app, listener, on_switch
        self._settings: Settings = app.state.settings
        self.is_switchable = bool(on_switch and self._settings.owner_secret)
        self._lan_servers: dict[str, _Stop] = {}
        self._beside: asyncio.Task[None] | None = None
        self._main = _MainServer(self._config(app, lifespan=True), self._stop_the_others)
        seconds, root_path = self._settings.limits.tunnel_seconds, self._settings.root_path
        self.tunnel = Tunnel(self._listen_for_visitors, seconds, quote(root_path))
        app.state.sharing.server = self

    @property
    def url(self) -> str:
        host = "127.0.0.1" if self.host == "0.0.0.0" else "::1" if self.host == "::" else self.host
        return network.url_of(host, self.port, self._settings.root_path)

    def urls(self) -> list[str]:
        """List the addresses on the local network that this computer still has."""
        everywhere = self.host == "0.0.0.0"
        hosts = [
            host for host in network.lan_addresses() if everywhere or host in self._lan_servers
        ]
        return [network.url_of(host, self.port, self._settings.root_path) for host in hosts]

    def run(
        self, open_to_lan: bool = False, beside: Coroutine[None, None, None] | None = None
    ) -> None:
        """Serve until stopped, while any work that is given runs beside the server."""
        _allow_many_sockets()
        # Windows' default loop stops listening after one aborted connection (CPython bug 93821).
        is_windows = sys.platform == "win32"
        new_loop = asyncio.SelectorEventLoop if is_windows else self._main.config.get_loop_factory()
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(self._serve(open_to_lan, beside))

    def stop(self) -> None:
        self._main.should_exit = True

    async def open(self) -> None:
        self._listen_on_lan()
        if not self.urls():
            raise RefusedError("no_network")
        if self._on_switch:
            self._on_switch(True)

    def _listen_on_lan(self) -> None:
        """Listen on each local address, one by one: 0.0.0.0 would clash with the main socket."""
        for host in network.lan_addresses():
            if host not in self._lan_servers:
                with contextlib.suppress(StartError):
                    listener = network.listen(host, self.port)
                    self._lan_servers[host] = self._also_serve(self._app, listener)

    def _listen_for_visitors(self) -> tuple[int, _Stop]:
        listener = network.listen("127.0.0.1", 0)
        return listener.getsockname()[1], self._also_serve(Visitors(self._app), listener)

    def _also_serve(self, app: ASGIApp, listener: socket.socket) -> _Stop:
        server = _SideServer(self._config(app, lifespan=False))
        serving = asyncio.create_task(server.serve([listener]))

        async def stop() -> None:
            server.should_exit = True
            await serving

        return stop

    async def close(self) -> None:
        await self._stop_listening_on_lan()
        if self._on_switch:
            self._on_switch(False)

    async def _serve(self, open_to_lan: bool, beside: Coroutine[None, None, None] | None) -> None:
        if open_to_lan:
            self._listen_on_lan()
        self._beside = asyncio.create_task(beside) if beside else None
        await self._main.serve([self._listener])

    async def _stop_the_others(self) -> None:
        if self._beside:
            self._beside.cancel()
        await asyncio.gather(self._stop_listening_on_lan(), self.tunnel.close())

    async def _stop_listening_on_lan(self) -> None:
        stops, self._lan_servers = self._lan_servers.values(), {}
        await asyncio.gather(*(stop() for stop in stops))

    def _config(self, app: ASGIApp, lifespan: bool) -> uvicorn.Config:
        return uvicorn.Config(
            app,
            lifespan="on" if lifespan else "off",
            log_config=None,  # Its own would close every other library's log handlers.
            log_level="warning",
            access_log=False,  # A room's id, which is in the path, lets anyone watch it.
            server_header=False,
            proxy_headers=False,  # `Proxies` reads them.
            http=BoundedHttp,
            ws="websockets-sansio",
            ws_max_size=self._settings.limits.message_bytes,
            ws_per_message_deflate=False,  # It would cost 100 kB for each socket.
            timeout_keep_alive=65,
            timeout_graceful_shutdown=self._settings.limits.stop_seconds,
        )


def tune_the_interpreter() -> None:
    """Set up a process that does nothing but serve. Call it once the app has been built."""
    # A full collection stops every room, for half a second with 500 of them in memory. Freezing
    # keeps the libraries out of it, and these thresholds make it rare: a move leaves few cycles.
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
    # While another thread runs Python, the event loop waits this long after each read and write.
    sys.setswitchinterval(0.0005)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
