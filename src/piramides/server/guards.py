"""What is checked on every request, before any route sees it."""

import asyncio
import re
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from piramides.formats.files import MEGABYTE
from piramides.rooms.errors import RefusedError
from piramides.server.fair_queue import CLIENT
from piramides.server.rate_limits import MINUTE, Pace, RateLimit
from piramides.server.replies import error_reply
from piramides.server.requests import client_of
from piramides.server.routes import BODY, CALL_AT, holds_secrets
from piramides.server.settings import KILOBYTE, Settings

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)
_POLICY_WITH_PYTHON = _POLICY.replace("script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'")
_FOLDERS_OF_FILES = ("/web/", "/app-", "/runtime-")
_ADDRESS = re.compile(r"[a-z0-9.-]+(:[0-9]+)?")
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
# The page is checked again at each load, so that an upgrade shows. A hand is never cached.
_CACHING_IF_PRIVATE = {
    True: (b"cache-control", b"no-store"),
    False: (b"cache-control", b"no-cache"),
}
_UNMETERED_BYTES = 4 * KILOBYTE
"""A move is smaller, so it is never refused because a classmate is uploading."""

_SECONDS_BEFORE_REFUSING = 1
"""Slows a client that ignores its upload limit, since even a refused body must be received."""

_SECONDS_OF_BURST_FOR_FILES = 60
"""A class opens the page at once, and it is a hundred files."""


class Guards:
    """Paces each client, refuses foreign origins and oversized bodies, and adds safe headers."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._uploading: dict[str, int] = {}
        self._uploaded = RateLimit(settings.limits.uploaded_bytes_per_minute, MINUTE)
        self._calls = Pace(settings.limits.requests_per_second)
        self._files = Pace(settings.limits.requests_per_second, _SECONDS_OF_BURST_FOR_FILES)
        self._public_host = urlsplit(settings.public_url or "").netloc.lower() or None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        CLIENT.set(client := client_of(connection))
        pace = self._files if scope["path"].startswith(_FOLDERS_OF_FILES) else self._calls
        if scope["type"] == "websocket":
            with suppress(RefusedError):
                await pace.wait(client)
                if not self._is_foreign(connection):
                    return await self._app(scope, receive, send)
            return await send({"type": "websocket.close", "code": 1008})
        has_replied = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_replied
            if message["type"] == "http.response.start":
                has_replied = True
                headers = [*message.get("headers", ())]
                if b"cache-control" not in dict(headers):
                    headers.append(_CACHING_IF_PRIVATE[holds_secrets(scope["path"])])
                policy = (b"content-security-policy", self._policy(connection).encode())
                message["headers"] = [*headers, *_HEADERS, policy]
            await send(message)

        with ExitStack() as held:
            try:
                await pace.wait(client)
                if scope["method"] not in ("GET", "HEAD"):
                    if self._is_foreign(connection):
                        raise RefusedError("foreign_origin")
                    scope[BODY] = await self._read_body(connection, receive, held)
                return await self._app(scope, receive, send_with_headers)
            except RefusedError as error:
                refusal = error
                if refusal.code == "too_often":
                    await asyncio.sleep(_SECONDS_BEFORE_REFUSING)
            except ClientDisconnect:
                return None
            except asyncio.CancelledError:  # Only a stop that has run out of time does this.
                refusal = RefusedError("stopping")
            if has_replied:
                return None
            return await error_reply(connection, refusal)(scope, receive, send_with_headers)

    def _is_foreign(self, connection: HTTPConnection) -> bool:
        """Whether a page of another site sent it. Programs send no `Origin`, and are welcome."""
        origin = connection.headers.get("origin")
        return origin is not None and origin.lower().partition("://")[2] not in self._ours(
            connection
        )

    def _ours(self, connection: HTTPConnection) -> list[str]:
        """List the addresses by which a browser may know this server."""
        headers = connection.headers
        ours = (headers.get("host"), headers.get("x-forwarded-host"), self._public_host)
        return [address.lower() for address in ours if address]

    def _policy(self, connection: HTTPConnection) -> str:
        """In Safari 15 'self' covers no socket, so the page's own policy names ours."""
        policy = _POLICY_WITH_PYTHON if self._settings.site else _POLICY
        if connection.scope["path"] != "/":
            return policy
        ours = dict.fromkeys(filter(_ADDRESS.fullmatch, self._ours(connection)))
        return policy + "".join(f" ws://{address} wss://{address}" for address in ours)

    async def _read_body(
        self, connection: HTTPConnection, receive: Receive, held: ExitStack
    ) -> bytes:
        """Read the body within its limits of size and time.

        Its bytes count against the client until `held` closes, since a waiting job keeps them.
        """
        call = CALL_AT.get(connection.scope["path"])
        if megabytes := call and call.policy.megabytes:
            limit = megabytes * MEGABYTE
            too_large = RefusedError("file_too_large", megabytes=megabytes)
        else:
            limit = self._settings.limits.body_bytes
            too_large = RefusedError("body_too_large", kilobytes=limit // KILOBYTE)
        if int(connection.headers.get("content-length", 0)) > limit:
            raise too_large
        client, chunks, size = CLIENT.get(), [], 0
        held.callback(lambda: self._release(client, size))
        try:
            async with asyncio.timeout(self._settings.limits.upload_seconds):
                while (message := await receive())["type"] == "http.request":
                    chunks.append(chunk := message.get("body", b""))
                    size += len(chunk)
                    self._uploading[client] = self._uploading.get(client, 0) + len(chunk)
                    if size > limit:
                        raise too_large
                    if size > _UNMETERED_BYTES:
                        self._check_uploads(client, len(chunk))
                    if not message.get("more_body"):
                        break
        except TimeoutError:
            raise RefusedError("too_slow") from None
        if message["type"] != "http.request":
            raise ClientDisconnect
        return b"".join(chunks)

    def _check_uploads(self, client: str, new_bytes: int) -> None:
        if self._uploading[client] > self._settings.limits.uploading_bytes:
            raise RefusedError("too_many_uploads")
        self._uploaded.take(client, new_bytes)

    def _release(self, client: str, size: int) -> None:
        if left := self._uploading.pop(client, 0) - size:
            self._uploading[client] = left
