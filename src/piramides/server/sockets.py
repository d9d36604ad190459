"""The WebSocket that carries a subscription to a room."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import Any, Literal

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from piramides.formats.schema import StrictModel
from piramides.rooms import models
from piramides.rooms.errors import RefusedError
from piramides.rooms.service import RoomService
from piramides.rooms.writing import changes_message, json_of
from piramides.rules import GameError
from piramides.server.rate_limits import SocketLimit
from piramides.server.replies import error_body, error_reply, status_of
from piramides.server.requests import client_of, seat_of
from piramides.server.settings import Limits

_SECONDS_TO_SAY_GOODBYE = 2
_SECONDS_BETWEEN_MESSAGES = 0.1
"""A page sends one every two seconds. A client that floods is read no faster than this."""

_log = logging.getLogger("piramides")


class Hello(StrictModel):
    """The first message on a socket."""

    type: Literal["hello"]
    token: str | None = None
    seat: int | None = None
    page: bool = False
    changes: bool = False
    """Whether, after its first state, it wants only what is new."""


class Outbox:
    """A room's `Subscriber` that queues messages for one socket. A full queue closes it."""

    def __init__(self, hello: Hello, capacity: int) -> None:
        self.is_page, self._wants_changes = hello.page, hello.changes
        self._last_state: models.State | None = None
        self.queue = asyncio.Queue[str](capacity)
        self.closed = asyncio.Future[RefusedError]()

    def send(self, message: models.Message) -> None:
        last = None
        if self._wants_changes and isinstance(message, models.StateMessage):
            last, self._last_state = self._last_state, message.state
        if last and self._last_state:
            self.send_text(changes_message(last, self._last_state).decode())
        else:
            self.send_text(json_of(message).decode())

    def send_text(self, text: str) -> None:
        try:
            self.queue.put_nowait(text)
        except asyncio.QueueFull:
            self.close(RefusedError("too_slow"))

    def close(self, reason: RefusedError) -> None:
        if not self.closed.done():
            self.closed.set_result(reason)


class RoomSockets:
    def __init__(self, rooms: RoomService, limits: Limits, is_cut_off: Callable[[], bool]) -> None:
        self._is_cut_off = is_cut_off
        self._rooms = rooms
        self._limits = limits
        self._socket_limit = SocketLimit(limits)
        self._has_warned_of_the_proxy = False

    async def serve(self, socket: WebSocket) -> None:
        """Follow a room until either side ends it. A refusal is sent before closing."""
        room_id = socket.path_params["id"]
        # A socket that has gone raises either of these, depending on who notices first.
        # A stop cancels one whose client does not answer the closing.
        with contextlib.suppress(
            WebSocketDisconnect, RuntimeError, TimeoutError, asyncio.CancelledError
        ):
            if self._is_cut_off():  # A proxy can only try another server before the handshake.
                refused = error_reply(socket, RefusedError("store_failed"))
                return await socket.send_denial_response(refused)
            await socket.accept()
            try:
                with self._socket_limit.opened(client_of(socket), room_id):
                    await self._follow(socket, room_id)
            except GameError as refusal:
                async with asyncio.timeout(_SECONDS_TO_SAY_GOODBYE):
                    await socket.send_json({"type": "error", **error_body(socket, refusal)})
                    await socket.close(4000 + status_of(refusal), refusal.code)

    async def refuse_plain_request(self, request: Request) -> Response:
        """Refuse a handshake that has lost its `Upgrade` header, and tell the owner once."""
        refusal = RefusedError("no_upgrade")
        if "sec-websocket-key" in request.headers and not self._has_warned_of_the_proxy:
            self._has_warned_of_the_proxy = True
            _log.warning("%s", refusal)
        raise refusal

    async def _follow(self, socket: WebSocket, room_id: str) -> None:
        hello = await _read_hello(socket, self._limits.hello_seconds)
        seat = seat_of(socket) if hello.seat is None else hello.seat
        viewer = await self._rooms.identify(room_id, hello.token, seat)
        outbox = Outbox(hello, self._limits.unread_pushes)
        tasks = [asyncio.create_task(work(socket, outbox)) for work in (_send_all, _answer_pings)]
        try:
            async with self._rooms.subscription(viewer, outbox):
                endings: list[asyncio.Future[Any]] = [*tasks, outbox.closed]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if outbox.closed.done():
            raise outbox.closed.result()


async def _read_hello(socket: WebSocket, seconds: float) -> Hello:
    try:
        message = await asyncio.wait_for(socket.receive(), seconds)
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return Hello.model_validate_json(message.get("text") or message.get("bytes") or "")
    except (TimeoutError, ValidationError):
        raise RefusedError("bad_hello") from None


async def _send_all(socket: WebSocket, outbox: Outbox) -> None:
    while True:
        await socket.send_text(await outbox.queue.get())


async def _answer_pings(socket: WebSocket, outbox: Outbox) -> None:
    """Answer a page's own pings, which it needs because it cannot see the protocol's."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        if outbox.is_page:
            outbox.send_text('{"type":"pong"}')
        await asyncio.sleep(_SECONDS_BETWEEN_MESSAGES)
