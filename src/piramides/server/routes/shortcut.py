"""A quicker way to the busiest route."""

import re

from fastapi import Request
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from piramides.rules import GameError
from piramides.server.replies import error_reply
from piramides.server.routes import api, shapes
from piramides.server.routes.access import enter

_MOVES = re.compile(r"/api/rooms/(?P<id>[^/]+)/moves")


class MoveShortcut:
    """Calls the route itself for a well-formed move: FastAPI's dispatch costs more than the move.

    Anything else goes the usual way, and so gets the usual errors.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_plain_post = scope.get("method") == "POST" and not scope["query_string"]
        if not (is_plain_post and (path := _MOVES.fullmatch(scope["path"]))):
            return await self._app(scope, receive, send)
        try:
            body = shapes.Moving.model_validate_json(scope["whole_body"])
        except ValidationError:
            return await self._app(scope, receive, send)
        request = Request({**scope, "path_params": path.groupdict()})
        try:
            response = await api.make_a_move(await enter(request, None, needs_token=True), body)
        except GameError as error:
            response = error_reply(request, error)
        return await response(scope, receive, send)
