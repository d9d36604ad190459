"""Who is asking, and about which room."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from piramides.server.allowances import Allowances
from piramides.server.errors import RefusedError
from piramides.server.replies import reply
from piramides.server.rooms import commands, tokens
from piramides.server.rooms.hub import Command, Hub
from piramides.server.rooms.live import LiveRoom
from piramides.server.rooms.state import Viewer

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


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


def viewer_with(live: LiveRoom, token: str | None, seat: int | None) -> Viewer:
    key = None if token is None else commands.check_known(live.room, tokens.key_of(token))
    if seat is not None:
        commands.check_seat(live.room, commands.check_known(live.room, key), seat)
    return Viewer(key, seat)


async def _anyone(request: Request, id: str, bearer: _Bearer, seat: int | None = None) -> Visit:
    hub = hub_of(request)
    live = await hub.open(id)
    if bearer is None and "authorization" in request.headers:
        raise RefusedError("bad_token", 401)
    viewer = viewer_with(live, bearer.credentials if bearer else None, seat)
    if viewer.key:
        live.saw(viewer.key)
    return Visit(hub, live, viewer)


async def _member(request: Request, id: str, bearer: _Bearer, seat: int | None = None) -> Visit:
    visit = await _anyone(request, id, bearer, seat)
    commands.check_known(visit.live.room, visit.viewer.key)
    return visit


Anyone = Annotated[Visit, Depends(_anyone)]
Member = Annotated[Visit, Depends(_member)]
