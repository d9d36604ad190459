"""The socket that pushes a room's changes."""

import asyncio
import contextlib
from typing import Any, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from piramides.formats.schema import Shape
from piramides.server.errors import RefusedError
from piramides.server.replies import error_body
from piramides.server.rooms.live import Listener
from piramides.server.routes.access import allowances_of, hub_of, viewer_with

router = APIRouter()

_SECONDS_TO_SAY_GOODBYE = 2


class Hello(Shape):
    type: Literal["hello"]
    token: str | None = None
    seat: int | None = None
    page: bool = False


@router.websocket("/api/rooms/{id}/live")
async def follow_a_room(socket: WebSocket, id: str, seat: int | None = None) -> None:
    # A socket that has gone raises either of these, depending on who notices first.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await socket.accept()
        try:
            with allowances_of(socket).socket(socket, id):
                await _follow(socket, id, seat)
        except RefusedError as refusal:
            async with asyncio.timeout(_SECONDS_TO_SAY_GOODBYE):
                await socket.send_json({"type": "error", **error_body(socket, refusal)})
                await socket.close(4000 + refusal.status, refusal.code)


async def _follow(socket: WebSocket, room_id: str, seat: int | None) -> None:
    hub = hub_of(socket)
    hello = await _hello(socket, hub.settings.timing.hello)
    live = await hub.open(room_id)
    viewer = viewer_with(live, hello.token, seat if hello.seat is None else hello.seat)
    listener = Listener(viewer, hello.page, hub.settings.limits.unread_pushes)
    live.add(listener)
    tasks = [asyncio.create_task(work(socket, listener)) for work in (_send, _receive)]
    try:
        if viewer.key:
            await hub.give_seats_back(live, viewer.key)
        endings: list[asyncio.Future[Any]] = [*tasks, listener.dismissal]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        live.remove(listener)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    if listener.dismissal.done():
        raise listener.dismissal.result()


async def _hello(socket: WebSocket, patience: float) -> Hello:
    try:
        message = await asyncio.wait_for(socket.receive(), patience)
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return Hello.model_validate_json(message.get("text") or message.get("bytes") or "")
    except (TimeoutError, ValidationError):
        raise RefusedError("bad_hello", 400) from None


async def _send(socket: WebSocket, listener: Listener) -> None:
    while True:
        await socket.send_text(await listener.outbox.get())


async def _receive(socket: WebSocket, listener: Listener) -> None:
    """A page cannot see the protocol's own pings, so it sends its own to notice a dead link."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        if listener.is_page:
            listener.push({"type": "pong"})
