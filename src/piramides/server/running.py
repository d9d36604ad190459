"""Running the server, on one address and later perhaps on the local network's too."""

import asyncio
import contextlib
import gc
import socket
import sys
import threading
from collections.abc import Callable, Iterator

import uvicorn
from fastapi import FastAPI

from piramides.bots.kernel import loading
from piramides.server import network
from piramides.server.errors import RefusedError, StartError
from piramides.server.settings import Settings

_SECONDS_BEFORE_COMPILING = 10
"""The expert's first compile waits until the page has loaded."""


class _Guest(uvicorn.Server):
    """A further listener, which leaves Ctrl-C to the main one."""

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class Server:
    def __init__(
        self, app: FastAPI, listener: socket.socket, on_switch: Callable[[bool], None] | None = None
    ) -> None:
        """With `on_switch`, the page on this computer may open and close the local network."""
        self.host, self.port = listener.getsockname()[:2]
        self.is_switchable = on_switch is not None
        self._app, self._listener, self._on_switch = app, listener, on_switch
        self._settings: Settings = app.state.hub.settings
        self._guests: dict[str, tuple[_Guest, asyncio.Task[None]]] = {}
        self._main = uvicorn.Server(self._config(lifespan=True))
        app.state.lan = self

    @property
    def url(self) -> str:
        host = "127.0.0.1" if self.host == "0.0.0.0" else "::1" if self.host == "::" else self.host
        return network.url_of(host, self.port, self._settings.root_path)

    def urls(self) -> list[str]:
        """Only addresses that this computer still has, since it may have changed network."""
        everywhere = self.host == "0.0.0.0"
        hosts = [host for host in network.lan_addresses() if everywhere or host in self._guests]
        return [network.url_of(host, self.port, self._settings.root_path) for host in hosts]

    def run(self, open_to_lan: bool = False) -> None:
        _allow_many_sockets()
        compiling = threading.Timer(_SECONDS_BEFORE_COMPILING, loading.fill_the_cache)
        compiling.daemon = True
        compiling.start()
        # A full collection stalls every room. By default they took a third of a busy server's time.
        gc.freeze()
        gc.set_threshold(5000, 5, 40)
        # The event loop waits this long for the interpreter at each write while a thread is busy.
        sys.setswitchinterval(0.0005)
        with asyncio.Runner(loop_factory=self._main.config.get_loop_factory()) as runner:
            runner.run(self._serve(open_to_lan))
        compiling.cancel()

    def stop(self) -> None:
        self._main.should_exit = True

    async def open(self) -> None:
        self._welcome_guests()
        if not self.urls():
            raise RefusedError("no_network", 409)
        if self._on_switch:
            self._on_switch(True)

    def _welcome_guests(self) -> None:
        """Each address gets its own socket, since 0.0.0.0 would clash with the first one."""
        for host in network.lan_addresses():
            if host not in self._guests:
                with contextlib.suppress(StartError):
                    sockets = [network.listen(host, self.port)]
                    guest = _Guest(self._config(lifespan=False))
                    self._guests[host] = guest, asyncio.create_task(guest.serve(sockets))

    async def close(self) -> None:
        await self._dismiss_guests()
        if self._on_switch:
            self._on_switch(False)

    async def _serve(self, open_to_lan: bool) -> None:
        if open_to_lan:
            self._welcome_guests()
        try:
            await self._main.serve([self._listener])
        finally:
            await self._dismiss_guests()

    async def _dismiss_guests(self) -> None:
        guests, self._guests = self._guests.values(), {}
        for guest, _ in guests:
            guest.should_exit = True
        await asyncio.gather(*(task for _, task in guests))

    def _config(self, lifespan: bool) -> uvicorn.Config:
        return uvicorn.Config(
            self._app,
            lifespan="on" if lifespan else "off",
            log_config=None,  # Its own would close every other library's log handlers.
            log_level="warning",
            access_log=False,  # A room's id, which is in the path, lets anyone watch it.
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=self._settings.limits.message_bytes,
            ws_per_message_deflate=False,  # It would cost 100 kB for each socket.
            timeout_keep_alive=65,
            timeout_graceful_shutdown=3,
        )


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
