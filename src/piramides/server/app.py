"""Putting the server together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from importlib.resources import files

from fastapi import FastAPI, Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import RedirectResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from piramides.app.host import Host
from piramides.rooms.dependencies import Clock
from piramides.rooms.service import RoomService
from piramides.server import openapi
from piramides.server.guards import Guards
from piramides.server.rate_limits import rate_limits
from piramides.server.replies import handle_errors
from piramides.server.routes import ROUTES, endpoint
from piramides.server.settings import Settings
from piramides.server.sharing import Sharing
from piramides.server.sockets import RoomSockets
from piramides.server.storage.store import SqlStore
from piramides.server.workers import Workers

# Windows takes these from its registry, where they are often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(settings: Settings) -> FastAPI:
    """Build the server. It opens the database at once, so a fault shows before anything listens."""
    limits = settings.limits
    store, workers = SqlStore(settings.database), Workers(settings.timing.thinking)
    rooms = RoomService(
        store, workers, Clock(), settings.rng, settings.timing, limits.events_per_room
    )
    sharing = Sharing(settings.public_url)
    host = Host(rooms, workers, sharing, limits.moves_in_a_replay, limits.moves_in_a_review)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        periodic_work = asyncio.create_task(rooms.run(settings.retention_days))
        yield
        periodic_work.cancel()
        await asyncio.wait([periodic_work])
        workers.stop()
        store.close()

    app = openapi.DescribedApi(
        title="Pirámides",
        version=version("piramides"),
        servers=[{"url": settings.root_path}] if settings.root_path else None,
        redirect_slashes=False,
        lifespan=lifespan,
        docs_url=None,  # Those pages load from a CDN.
        redoc_url=None,
        # Traces would hold room ids.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings, app.state.sharing = settings, sharing
    app.state.rooms, app.state.store = rooms, store
    handle_errors(app)
    rates = rate_limits(limits)
    for route in ROUTES:
        serve = endpoint(route, host, rates)
        app.add_api_route(route.path, serve, methods=[route.method], **openapi.description(route))
    app.add_api_websocket_route("/api/rooms/{id}/live", RoomSockets(rooms, limits).serve)

    @app.get("/healthz", responses=openapi.ERRORS)
    async def check_health() -> dict[str, str]:
        """Answer 200 when the store does."""
        await store.check()
        return {"app": "piramides", "status": "ok"}

    web = files("piramides").joinpath("web")
    app.mount("/web", StaticFiles(directory=str(web)))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def get_the_page() -> Response:
        return Response(web.joinpath("index.html").read_bytes(), media_type="text/html")

    app.add_middleware(_CompressThePage)
    app.add_middleware(Guards, settings=settings)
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
        app = self._plain if "/rooms" in path or path == "/ui/review" else self._compressed
        await app(scope, receive, send)
