"""Where other devices can reach this server, and opening it to them."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from piramides.server.allowances import client_of
from piramides.server.errors import RefusedError
from piramides.server.network import Lan, is_loopback
from piramides.server.replies import reply
from piramides.server.routes.access import hub_of

router = APIRouter(prefix="/ui", include_in_schema=False)


@router.get("/network")
async def describe(request: Request) -> Response:
    """With no `urls`, the address in the page's own bar is the one to share."""
    lan, public_url = _lan_of(request), hub_of(request).settings.public_url
    is_local = _is_this_computer(request)
    return reply(
        {
            "urls": [public_url] if public_url else lan.urls() if lan and is_local else [],
            "can_switch": bool(lan and lan.is_switchable and is_local),
        }
    )


@router.put("/network")
async def open_to_phones(request: Request) -> Response:
    await _switchable(request).open()
    return await describe(request)


@router.delete("/network")
async def close_to_phones(request: Request) -> Response:
    await _switchable(request).close()
    return await describe(request)


def _lan_of(request: Request) -> Lan | None:
    lan: Lan | None = request.app.state.lan
    return lan


def _switchable(request: Request) -> Lan:
    lan = _lan_of(request)
    if not (lan and lan.is_switchable and _is_this_computer(request)):
        raise RefusedError("only_this_computer", 403)
    return lan


def _is_this_computer(request: Request) -> bool:
    """A proxy also calls from loopback, and so does a foreign site whose name points there."""
    headers = request.headers
    try:
        host = urlsplit(f"//{headers.get('host', '')}").hostname or ""
    except ValueError:
        return False
    is_relayed = any(name in headers for name in ("forwarded", "x-forwarded-for", "x-real-ip"))
    return (
        is_loopback(client_of(request))
        and host in ("localhost", "127.0.0.1", "::1")
        and not is_relayed
    )
