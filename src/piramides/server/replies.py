"""JSON replies. Every error is `{"code", "message"}`, in the language that was asked for."""

import re

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from piramides.formats.schema import shape_error
from piramides.locales import Words
from piramides.rules import GameError
from piramides.server.errors import RefusedError

_CODE_OF_STATUS = {404: "no_such_route", 405: "wrong_method"}


def reply(content: object, status: int = 200) -> Response:
    """Skips FastAPI's own encoder, which would cost more than the move does."""
    return Response(orjson.dumps(content), status, media_type="application/json")


def words_for(connection: HTTPConnection) -> Words:
    asked = connection.query_params.get("lang") or connection.headers.get("accept-language", "")
    known = re.findall(r"(?:^|,)\s*(es|en)\b", asked.lower())
    return Words("es" if known[:1] == ["es"] else "en")


def error_body(connection: HTTPConnection, error: GameError) -> dict[str, str]:
    return {"code": error.code, "message": words_for(connection).error(error)}


def error_reply(connection: HTTPConnection, error: GameError) -> Response:
    status = error.status if isinstance(error, RefusedError) else 422
    response = reply(error_body(connection, error), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.code == "too_often":
        response.headers["Retry-After"] = str(error.params["seconds"])
    return response


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(GameError)
    async def refused(request: Request, error: GameError) -> Response:
        return error_reply(request, error)

    @app.exception_handler(RequestValidationError)
    async def misshapen(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid" or len(fault["loc"]) < 2:
            return error_reply(request, GameError("body_not_json"))
        return error_reply(request, shape_error(fault["loc"][1:], fault))

    @app.exception_handler(HTTPException)
    async def misdirected(request: Request, error: HTTPException) -> Response:
        code = _CODE_OF_STATUS.get(error.status_code, "body_not_json")
        response = error_reply(request, RefusedError(code, error.status_code))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def broken(request: Request, _: Exception) -> Response:
        return error_reply(request, RefusedError("internal", 500))
