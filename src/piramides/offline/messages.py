"""Carrying the page's calls and subscriptions, as messages to and from a worker."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from functools import partial
from typing import Any

from pydantic_core import to_json

from piramides.app.backend import Backend, Caller
from piramides.app.calls import CALLS
from piramides.app.encoding import encoded
from piramides.app.reference import error_message
from piramides.locales import Words
from piramides.rooms import models
from piramides.rooms.errors import RefusedError
from piramides.rooms.writing import json_of
from piramides.rules import GameError

Post = Callable[[int, str, bytes], None]
"""Sends the page a request's id, the kind of reply, and its content.

A `part` is JSON, and more follows. The result's media type, or `refusal`, ends the request.
"""

_log = logging.getLogger("piramides")


class Messages:
    """Answers each of the page's requests, until it is done or the page abandons it."""

    def __init__(self, backend: Backend, post: Post) -> None:
        self._backend = backend
        self._post = post
        self._abandoned: dict[int, asyncio.Future[RefusedError]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._start(backend.rooms.run_maintenance())

    def request(self, number: int, name: str, caller_json: str, body: bytes) -> None:
        """Start the call of that name, or `subscribe`."""
        self._abandoned[number] = asyncio.Future()
        self._start(self._answer(number, name, Caller(**json.loads(caller_json)), bytes(body)))

    def abandon(self, number: int) -> None:
        """End a subscription or a stream. Any other call may be storing a move, so it finishes."""
        if ending := self._abandoned.get(number):
            _end(ending, RefusedError("no_such_room"))

    def room_changed(self, room_id: str) -> None:
        """Hear that another tab, or the page itself, has changed a room."""
        self._start(self._catch_up(room_id))

    async def _catch_up(self, room_id: str) -> None:
        await self._backend.rooms.reload(room_id)
        # Listing a room gives it a summary and a glimpse, which the page's own move leaves stale.
        await self._backend.rooms.summaries({room_id: []})

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)  # The loop itself keeps no task alive.
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, number: int, name: str, caller: Caller, body: bytes) -> None:
        post, ending = partial(self._post, number), self._abandoned[number]
        try:
            if name == "subscribe":
                viewer = await self._backend.rooms.identify(caller.room_id, caller.token)
                # Word of a move that was stored while the room was being loaded has gone unheard.
                await self._catch_up(caller.room_id)
                async with self._backend.rooms.subscription(viewer, _Page(post, ending)):
                    raise await ending
            result = await CALLS[name].run(self._backend, caller, body)
            if isinstance(result, AsyncIterator):
                async for part in result:
                    if ending.done():
                        return
                    post("part", to_json(part))
                result = part
            file = encoded(result)
            post(file.media_type, file.content)
        except Exception as error:
            if not isinstance(error, GameError):
                _log.exception("%s failed", name)
            refusal = error if isinstance(error, GameError) else GameError("internal")
            post("refusal", to_json(error_message(refusal, Words(caller.language))))
        finally:
            del self._abandoned[number]


class _Page:
    """A room's `Subscriber`."""

    is_page = True

    def __init__(
        self, post: Callable[[str, bytes], None], ending: asyncio.Future[RefusedError]
    ) -> None:
        self._post, self._ending = post, ending

    def send(self, message: models.Message) -> None:
        self._post("part", json_of(message))

    def close(self, reason: RefusedError) -> None:
        _end(self._ending, reason)


def _end(ending: asyncio.Future[RefusedError], reason: RefusedError) -> None:
    if not ending.done():
        ending.set_result(reason)
