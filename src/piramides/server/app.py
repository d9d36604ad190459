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

from piramides.server.allowances import Allowances
from piramides.server.guards import Guards
from piramides.server.replies import handle_errors
from piramides.server.rooms.hub import Hub
from piramides.server.routes import api, coach, network, paper, room_actions, socket, stateless
from piramides.server.routes.shortcut import MoveShortcut
from piramides.server.settings import Settings
from piramides.server.storage.store import Store

# Windows takes these from its registry, where they are often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(settings: Settings) -> FastAPI:
    """Opens the database at once, so that a fault is reported before anything listens."""
    hub = Hub(Store(settings.database), settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(hub.keep_house())
        yield
        housekeeping.cancel()
        hub.bots.stop()
        hub.store.close()

    app = FastAPI(
        title="Pirámides",
        version=version("piramides"),
        servers=[{"url": settings.root_path}] if settings.root_path else None,
        redirect_slashes=False,
        lifespan=lifespan,
        docs_url=None,  # Those pages load from a CDN.
        redoc_url=None,
        telemetry={
            "tracing": False,
            "metrics": False,
            "logs": False,
        },  # Traces would hold room ids.
    )
    app.state.hub, app.state.allowances, app.state.lan = hub, Allowances(settings.limits), None
    handle_errors(app)
    for routes in (api, socket, room_actions, stateless, network, paper, coach):
        app.include_router(routes.router)

    web = files("piramides").joinpath("web")
    app.mount("/web", StaticFiles(directory=str(web)))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def get_the_page() -> Response:
        return Response(web.joinpath("index.html").read_bytes(), media_type="text/html")

    app.add_middleware(_CompressThePage)
    app.add_middleware(MoveShortcut)
    app.add_middleware(Guards, settings=settings)
    if settings.root_path:
        app.add_middleware(_StripSubPath, root_path=settings.root_path)
    return app


class _StripSubPath:
    """For proxies that keep it. The page's addresses are relative, so nothing else needs it."""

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
    """Not a room's replies: they are small, and one that holds a secret should not be squeezed."""

    def __init__(self, app: ASGIApp) -> None:
        self._plain, self._compressed = app, GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        app = self._plain if "/rooms" in path or path == "/ui/review" else self._compressed
        await app(scope, receive, send)
