"""Declaring a call, and running one: check the token, check the body, then do it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin, get_type_hints

from piramides.app.host import Caller, Host
from piramides.app.parsing import Unparsed
from piramides.locales import Words
from piramides.rooms.errors import RefusedError
from piramides.rooms.service import RoomService
from piramides.rooms.state import Viewer

Access = Literal["public", "watcher", "member"]
"""A `public` call takes no token. A `watcher` of a room may have one, and a `member` must."""

Handler = Callable[..., Awaitable[Any]]


@dataclass(frozen=True, slots=True)
class Context:
    """The first argument of every handler."""

    host: Host
    caller: Caller
    viewer: Viewer

    @property
    def rooms(self) -> RoomService:
        return self.host.rooms

    @property
    def words(self) -> Words:
        return Words(self.caller.language)


@dataclass(frozen=True)
class Call:
    """One thing that the page can ask. Its types are those of its handler's annotations."""

    handler: Handler
    access: Access
    body_type: Any
    """A pydantic model, one that is `Unparsed`, `bytes` for a file, or None."""

    result_type: Any
    """A type that can be JSON, an `AsyncIterator` of one, or `File`."""

    constant: str | None = None
    """If the result depends only on the language, the file in which the offline edition has it."""

    @classmethod
    def of(cls, handler: Handler, access: Access, constant: str | None = None) -> "Call":
        types = get_type_hints(handler)
        return cls(handler, access, types.get("body"), types["return"], constant)

    @property
    def name(self) -> str:
        return self.handler.__name__

    async def run(
        self,
        host: Host,
        caller: Caller,
        body: bytes = b"",
        limit: AbstractContextManager[None] | None = None,
    ) -> Any:
        """Return the result, or raise a `GameError`. The body is JSON, or a file.

        `limit` is entered only once the token and the body have passed, so that one faulty client
        cannot use up a rate limit that it shares with others.
        """
        context = Context(host, caller, await self._identify(host, caller))
        arguments = [self._validated(body)] if self.body_type else []
        with limit or nullcontext():
            return await self.handler(context, *arguments)

    async def _identify(self, host: Host, caller: Caller) -> Viewer:
        if self.access == "public":
            return Viewer(caller.room_id)
        viewer = await host.rooms.identify(caller.room_id, caller.token, caller.seat)
        if self.access == "member" and not viewer.key:
            raise RefusedError("bad_token")
        return viewer

    def _validated(self, body: bytes) -> object:
        if self.body_type is bytes:
            return body
        if get_origin(self.body_type) is Unparsed:
            return Unparsed(get_args(self.body_type)[0], body)
        return Unparsed(self.body_type, body).parsed()
