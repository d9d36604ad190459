"""A second copy of a device's seats in games over days, and of its places in gatherings.

After seven days without a visit, Safari erases all that a page has stored, but not a cookie that
its server has set. No call takes the cookie in place of a token.
"""

import re

from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse

from piramides.app.parsing import Unparsed
from piramides.formats.schema import StrictModel
from piramides.server.routes import BODY

PATH = "/seats/exchange"

_NAME = "seats"
_SEAT = re.compile(r"([\w-]{22,24})\.([\w-]{43,64})", re.ASCII)
_MOST_SEATS = 40
"""A cookie holds 4 kB."""
_LONGEST_LIFE = 400 * 24 * 60 * 60


class Seats(StrictModel):
    tokens: dict[str, str] = Field(max_length=_MOST_SEATS)
    """By room."""


async def exchange_seats(request: Request) -> JSONResponse:
    """Add the given seats to the cookie, and answer with all that it holds."""
    given = Unparsed(Seats, request.scope.get(BODY, b"")).parsed().tokens
    kept = _SEAT.findall(request.cookies.get(_NAME, ""))
    new = [seat for seat in given.items() if _SEAT.fullmatch(".".join(seat))]
    seats = [*(seat for seat in kept if seat[0] not in given), *new][-_MOST_SEATS:]
    response = JSONResponse({"tokens": dict(seats)})
    if seats:
        # With no path it goes only to this folder, wherever a proxy has put that.
        response.set_cookie(
            _NAME,
            "|".join(map(".".join, seats)),
            max_age=_LONGEST_LIFE,
            path=None,
            secure=request.scope["scheme"] == "https",
            httponly=True,
            samesite="strict",
        )
    return response
