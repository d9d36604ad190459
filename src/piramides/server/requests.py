"""Reading a request: who sent it, in which language, and with what body."""

import hmac
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection, Request

from piramides.app.backend import Caller
from piramides.locales import LANGUAGES, Language
from piramides.rules import GameError
from piramides.server.network import is_loopback

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
# By hand, since Starlette does not read this header and Werkzeug is a whole second web toolkit.
_LANGUAGE_RANGE = re.compile(r"([a-z]+)(?:-[a-z0-9]+)*(?:;q=(0(?:\.[0-9]*)?|1(?:\.0*)?))?")


def client_of(connection: HTTPConnection) -> str:
    """Return the address by which a client's limits are counted.

    With IPv6 it is the /64 network, since one subscriber can use any address in that.
    """
    host = connection.client.host if connection.client else ""
    if ":" in host:
        with suppress(ValueError):
            return str(IPv6Address(host).ipv4_mapped or IPv6Network((host, 64), strict=False))
    return host


def language_of(connection: HTTPConnection) -> Language:
    """Return the language in `?lang=`, or else the one of ours that the client most prefers."""
    asked = _query(connection).get("lang") or connection.headers.get("accept-language", "")
    return _preferred(asked[:200])


@lru_cache(maxsize=256)
def _preferred(asked: str) -> Language:
    ranges = map(_LANGUAGE_RANGE.fullmatch, "".join(asked.lower().split()).split(","))
    weighted = [(found[1], float(found[2] or 1)) for found in ranges if found]
    wanted = [(ours, q) for tag, q in weighted for ours in LANGUAGES if tag == ours and q]
    return max(wanted, key=lambda pair: pair[1])[0] if wanted else "en"


def _query(connection: HTTPConnection) -> Mapping[str, str]:
    return connection.query_params if connection.scope["query_string"] else {}


def caller_of(request: Request, is_owner: bool) -> Caller:
    return Caller(
        language=language_of(request),
        room_id=request.path_params.get("id") or _query(request).get("room", ""),
        token=_token_of(request),
        seat=seat_of(request),
        is_owner=is_owner,
    )


def _token_of(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if not scheme:
        return None
    return token.strip() if scheme.lower() == "bearer" else ""  # Which no room knows.


def seat_of(connection: HTTPConnection) -> int | None:
    """Return the seat in `?seat=`, which a device with several asks to see."""
    seat = _query(connection).get("seat")
    try:
        return None if seat is None else int(seat)
    except ValueError:
        raise GameError("field_not_whole_number", field="seat") from None


def is_the_owner(request: Request, secret: str | None) -> bool:
    """A server with no secret has no switch, and its owner only learns its local addresses."""
    given = request.headers.get("x-piramides-owner", "").encode()
    has_the_secret = secret is None or hmac.compare_digest(given, secret.encode())
    return has_the_secret and _is_from_this_computer(request)


def _is_from_this_computer(request: Request) -> bool:
    """Whether a page on this very computer seems to have sent it. A bare proxy also seems so."""
    try:
        host = urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        return False
    return (
        host in ("localhost", "127.0.0.1", "::1")
        and is_loopback(request.client.host if request.client else "")
        and not any(name in request.headers for name in _PROXY_HEADERS)
    )
