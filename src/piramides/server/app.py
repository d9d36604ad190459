"""Putting the server together."""

import asyncio
import mimetypes
import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from importlib.resources import files

from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from piramides.app.backend import Backend
from piramides.rooms.service import RoomService
from piramides.server import seat_cookie
from piramides.server.front_page import front_page
from piramides.server.guards import Guards
from piramides.server.jobs import JobPool
from piramides.server.openapi import openapi_document
from piramides.server.proxies import Proxies
from piramides.server.pushes import Pushes
from piramides.server.rate_limits import rate_limits
from piramides.server.replies import ERROR_HANDLERS
from piramides.server.routes import Serving, holds_secrets, routes
from piramides.server.settings import Settings
from piramides.server.sharing import Sharing
from piramides.server.site import Site
from piramides.server.sockets import RoomSockets
from piramides.server.storage.alarms import SqlAlarms
from piramides.server.storage.store import SqlStore
from piramides.server.thinker import ThreadThinker

# Windows takes these from its registry, where they are often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(settings: Settings) -> Starlette:
    """Build the server. It opens the database at once, so a fault shows before anything listens."""
    limits, site = settings.limits, Site(settings.site) if settings.site else None
    store, peers = SqlStore(settings.database, limits), None
    if not store.database.file:
        from piramides.server.storage.peers import PostgresPeers  # It needs the `postgres` extra.

        peers = PostgresPeers(store)
    cores = min(4, max(1, (os.cpu_count() or 1) - 1))  # One is left for the rooms.
    thinker = ThreadThinker(cores, settings.timing.thinking)
    jobs, long_jobs = JobPool(cores, limits.job_seconds), JobPool(cores, limits.job_seconds)
    rooms = RoomService(
        store,
        thinker,
        settings.clock,
        settings.rng,
        settings.timing,
        limits.events_per_room,
        peers,
        SqlAlarms(store),
    )
    pushes = Pushes(store, settings)
    sharing = Sharing(settings.public_url)
    backend = Backend(
        rooms, jobs, sharing, limits.moves_in_a_replay, limits.moves_in_a_review, pushes=pushes
    )

    opened, note_call = ExitStack(), None
    for part in (store, long_jobs, jobs, thinker):
        opened.callback(part.close)
    if settings.metrics_address:
        with opened:  # Closes them only if this fails.
            from piramides.server.metrics import Metrics  # It needs the `metrics` extra.

            metrics = Metrics(rooms, store)
            opened.callback(metrics.serve(*settings.metrics_address))
            opened, note_call = opened.pop_all(), metrics.note_call

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        periodic_work = [
            asyncio.create_task(rooms.run_maintenance(settings.retention_days)),
            asyncio.create_task(pushes.run()),
        ]
        if peers:
            periodic_work.append(asyncio.create_task(peers.run(rooms)))
        with opened:
            yield
            if peers:
                peers.hang_up()
            for task in periodic_work:
                task.cancel()
            await asyncio.wait(periodic_work)

    async def check_health(_: Request) -> Response:
        await store.check()
        return JSONResponse({"app": "piramides", "status": "ok"})

    sockets = RoomSockets(rooms, limits, lambda: store.worker.is_cut_off)
    web = files("piramides").joinpath("web")
    served = [
        *routes(Serving(backend, long_jobs, rate_limits(limits), settings.owner_secret, note_call)),
        WebSocketRoute("/api/rooms/{id}/live", sockets.serve),
        Route("/api/rooms/{id}/live", sockets.refuse_plain_request),
        Route(seat_cookie.PATH, seat_cookie.exchange_seats, methods=["POST"]),
        Route("/healthz", check_health),
        Route("/openapi.json", lambda _: JSONResponse(openapi_document(settings.root_path))),
        Route("/", partial(front_page, site=site)),
        Mount("/web", StaticFiles(directory=str(web))),
        *(site.routes() if site else ()),
    ]
    app = Starlette(routes=served, exception_handlers=ERROR_HANDLERS, lifespan=lifespan)
    app.router.redirect_slashes = False
    app.state.settings, app.state.sharing = settings, sharing
    app.state.rooms, app.state.store = rooms, store
    app.add_middleware(_CompressThePage)
    app.add_middleware(Guards, settings=settings)
    app.add_middleware(Proxies)
    if settings.root_path:
        app.add_middleware(_StripSubPath, root_path=settings.root_path)
    return app


class _StripSubPath:
    """Removes the sub-path, for proxies that keep it. The page's own addresses are relative."""

    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self._app, self._root_path = app, root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, app = scope.get("path", ""), self._app
        if path == self._root_path and scope["type"] == "http":
            app = RedirectResponse(f"{path}/")
        elif path.startswith(f"{self._root_path}/"):
            scope = {**scope, "path": path.removeprefix(self._root_path)}
        await app(scope, receive, send)


class _CompressThePage:
    """Compresses every reply but a room's, whose compressed size could give a secret away."""

    def __init__(self, app: ASGIApp) -> None:
        self._plain, self._compressed = app, GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        app = self._plain if holds_secrets(path) else self._compressed
        await app(scope, receive, send)
