"""Learning each client's address from a proxy, and noticing a proxy that hides them."""

import logging
import math
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from piramides.server.network import is_loopback

_SIGNS_OF_A_PROXY = {b"forwarded", b"via", b"x-forwarded-host", b"x-forwarded-proto", b"x-real-ip"}
_SECONDS_OF_DOUBT = 10 * 60
"""A proxy that has been put right is believed again, with no restart."""

_HIDES_ITS_CLIENTS = (
    "A proxy at %s does not say who its clients are, so they all share one client's limits. Have "
    "it pass Host on and set X-Forwarded-For. In nginx: proxy_set_header Host $http_host; "
    "proxy_set_header X-Forwarded-For $remote_addr;"
)
_IS_NOT_TRUSTED = (
    "Requests from %s carry X-Forwarded-For, which is ignored, so they all share one client's "
    "limits. If that is your proxy, put its address in FORWARDED_ALLOW_IPS."
)
_LACKS_THE_HEADER = (
    "A proxy at %s sent no address in the header that PIRAMIDES_CLIENT_HEADER names, so its "
    "clients all share one client's limits. Name a header that it always sets, or name none."
)

_log = logging.getLogger("piramides")


class Proxies:
    """Believes `X-Forwarded-For` only from a trusted address, and one that seems to write it.

    A proxy that does not write it passes on whatever a visitor has made up. Where several
    proxies add to it, `PIRAMIDES_CLIENT_HEADER` names a header to read in its place.
    """

    def __init__(self, app: ASGIApp) -> None:
        trusted = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
        self._app = app
        self._client_header = os.environ.get("PIRAMIDES_CLIENT_HEADER", "").strip().lower().encode()
        self._believing: Any = ProxyHeadersMiddleware(app, trusted)  # type: ignore[arg-type]
        self._doubted_until: dict[str, float] = {}
        self._logged: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        peer, headers = (scope.get("client") or [""])[0], dict(scope["headers"])
        if not (self._client_header and peer in self._believing.trusted_hosts):
            app = self._believing if self._is_believed(scope, peer, headers) else self._app
        elif _is_an_address(client := headers.get(self._client_header, b"")):
            others = [one for one in scope["headers"] if one[0] != b"x-forwarded-for"]
            scope = {**scope, "headers": [*others, (b"x-forwarded-for", client)]}
            app = self._believing
        else:
            app = self._app
            if b"x-forwarded-for" in headers and not _is_a_health_check(scope):
                self._log_once(_LACKS_THE_HEADER, peer)
        await app(scope, receive, send)

    def _is_believed(self, scope: Scope, peer: str, headers: Mapping[bytes, bytes]) -> bool:
        names_a_client = b"x-forwarded-for" in headers
        if peer not in self._believing.trusted_hosts:
            if names_a_client and _is_private(peer):
                self._log_once(_IS_NOT_TRUSTED, peer)
            return False
        # As nginx sends it when it has been told only where to.
        is_bare = scope.get("http_version") == "1.0" and _names_this_computer(headers, b"host")
        is_hidden = is_bare if names_a_client else is_bare or _came_from_afar(peer, headers)
        if is_hidden and not _is_a_health_check(scope):
            self._log_once(_HIDES_ITS_CLIENTS, peer)
            if not names_a_client:  # Or a visitor could put a sound proxy in doubt.
                self._doubted_until[peer] = time.monotonic() + _SECONDS_OF_DOUBT
            return False
        return names_a_client and self._doubted_until.get(peer, -math.inf) < time.monotonic()

    def _log_once(self, message: str, peer: str) -> None:
        if message not in self._logged:
            self._logged.add(message)
            _log.warning(message, peer)


def _is_a_health_check(scope: Scope) -> bool:
    """A hosting service's own check may come straight to the server, naming no client."""
    return bool(scope["path"].endswith("/healthz"))


def _is_an_address(header: bytes) -> bool:
    with suppress(ValueError):
        ip_address(header.decode("latin-1"))
        return True
    return False


def _came_from_afar(peer: str, headers: Mapping[bytes, bytes]) -> bool:
    """Whether a request that names no client was passed on for one."""
    if not _SIGNS_OF_A_PROXY.isdisjoint(headers):
        return True
    given = (name for name in (b"host", b"origin", b"referer") if name in headers)
    # A link from another site has a foreign referrer too, but only ever leads to the page itself.
    is_a_visit = headers.get(b"sec-fetch-mode") == b"navigate"
    is_elsewhere = not all(_names_this_computer(headers, name) for name in given)
    return is_elsewhere and is_loopback(peer) and not is_a_visit


def _names_this_computer(headers: Mapping[bytes, bytes], name: bytes) -> bool:
    address = headers.get(name, b"").decode("latin-1").rpartition("://")[2]
    with suppress(ValueError):
        return is_loopback(urlsplit(f"//{address}").hostname or "")
    return False


def _is_private(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_global
    return False
