"""Writing a reply. Every error is `{"code", "message"}`, with the status that its code has here."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from piramides.app.encoding import encoded
from piramides.app.reference import error_message
from piramides.locales import Words
from piramides.rules import GameError
from piramides.server.requests import language_of

_CODES_BY_STATUS = {
    400: "bad_hello",
    401: "bad_token place_moved place_removed seat_left seat_moved seat_reissued seat_removed",
    403: "foreign_origin game_over hints_off not_host not_started not_your_seat not_your_turn "
    "door_closed not_organiser only_this_computer",
    404: "no_such_code no_such_gathering no_such_room no_such_route",
    405: "wrong_method",
    408: "too_slow",
    409: "cannot_host cards_only host_is_here no_cloudflared no_network no_take_back not_over "
    "not_over_days not_overdue room_full seat_is_a_bot seat_not_open stale_version "
    "device_full gathering_full nobody_here organisers_table round_not_over "
    "tunnel_failed tunnel_too_slow",
    410: "link_used room_damaged",
    413: "body_too_large file_too_large",
    426: "no_upgrade",
    429: "room_too_long said_enough said_just_now too_many_sockets too_many_uploads too_often",
    500: "internal",
    503: "stopping store_failed",
    507: "server_full server_out_of_space",
}
_STATUS = {code: status for status, codes in _CODES_BY_STATUS.items() for code in codes.split()}


def reply(result: object) -> Response:
    """Send a call's result. A stream goes as lines of JSON."""
    if isinstance(result, AsyncIterator):
        lines = (to_json(item) + b"\n" async for item in result)
        # Or nginx, or compression, would hold the lines back.
        headers = {"X-Accel-Buffering": "no", "Content-Encoding": "identity"}
        return StreamingResponse(lines, 200, headers, "application/x-ndjson")
    file = encoded(result)
    return Response(file.content, media_type=file.media_type)


def status_of(error: GameError) -> int:
    """Return an error's HTTP status. Any code that is not listed means bad input."""
    return _STATUS.get(error.code, 422)


def error_body(connection: HTTPConnection, error: GameError) -> dict[str, str]:
    return vars(error_message(error, Words(language_of(connection))))


def error_reply(connection: HTTPConnection, error: GameError) -> Response:
    response = JSONResponse(error_body(connection, error), status_of(error))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.code == "too_often":
        response.headers["Retry-After"] = str(error.params["seconds"])
    return response


async def _refused(request: Request, error: GameError) -> Response:
    return error_reply(request, error)


async def _not_routed(request: Request, error: HTTPException) -> Response:
    code = "wrong_method" if error.status_code == 405 else "no_such_route"
    response = error_reply(request, GameError(code))
    response.headers.update(error.headers or {})
    return response


async def _abandoned(_: Request, __: ClientDisconnect) -> Response:
    return Response(status_code=400)  # Nobody is left to read it.


async def _crashed(request: Request, _: Exception) -> Response:
    return error_reply(request, GameError("internal"))


ERROR_HANDLERS: dict[type[Exception], Callable[..., Any]] = {
    GameError: _refused,
    HTTPException: _not_routed,
    ClientDisconnect: _abandoned,
    Exception: _crashed,
}
