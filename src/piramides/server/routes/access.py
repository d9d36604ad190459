"""Who is asking, and about which room."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection

from piramides.bots.kernel import loading
from piramides.server.allowances import Allowances
from piramides.server.errors import RefusedError
from piramides.server.replies import reply
from piramides.server.rooms import commands, tokens
from piramides.server.rooms.hub import Command, Hub
from piramides.server.rooms.live import LiveRoom
from piramides.server.rooms.state import Viewer


def hub_of(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


def allowances_of(connection: HTTPConnection) -> Allowances:
    allowances: Allowances = connection.app.state.allowances
    return allowances


@dataclass(frozen=True, slots=True)
class Visit:
    hub: Hub
    live: LiveRoom
    viewer: Viewer

    @property
    def key(self) -> str:
        """Checked at each use, since a seat can move away while a request waits its turn."""
        return commands.check_known(self.live.room, self.viewer.key)

    def state(self) -> Response:
        return reply(self.live.state(self.viewer))

    async def do(self, command: Command) -> Response:
        await self.hub.change(self.live, command)
        return self.state()


async def check_bots(levels: Iterable[str | None]) -> None:
    """Refuse an expert that cannot play here. Importing numba is too slow for the event loop."""
    if "expert" in levels:
        await asyncio.to_thread(loading.check_numba)


def viewer_with(live: LiveRoom, token: str | None, seat: int | None) -> Viewer:
    key = None if token is None else commands.check_known(live.room, tokens.key_of(token))
    if seat is not None:
        commands.check_seat(live.room, commands.check_known(live.room, key), seat)
    return Viewer(key, seat)


async def enter(request: Request, seat: int | None, needs_token: bool) -> Visit:
    hub = hub_of(request)
    live = await hub.open(request.path_params["id"])
    scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
    if scheme.lower() != "bearer" and (scheme or needs_token):
        raise RefusedError("bad_token", 401)
    viewer = viewer_with(live, token if scheme else None, seat)
    if viewer.key:
        live.saw(viewer.key)
    return Visit(hub, live, viewer)


# These parameters are declared so that OpenAPI describes them.
_Bearer = Annotated[object, Depends(HTTPBearer(scheme_name="token", auto_error=False))]


async def _anyone(request: Request, id: str, _: _Bearer, seat: int | None = None) -> Visit:
    return await enter(request, seat, needs_token=False)


async def _member(request: Request, id: str, _: _Bearer, seat: int | None = None) -> Visit:
    return await enter(request, seat, needs_token=True)


Anyone = Annotated[Visit, Depends(_anyone)]
Member = Annotated[Visit, Depends(_member)]
