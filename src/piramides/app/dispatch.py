"""Declaring a call, and running one: check the token, check the body, then do it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, get_args, get_origin, get_type_hints

from piramides.app.backend import Backend, Caller
from piramides.app.parsing import Unparsed
from piramides.app.policy import Policy
from piramides.locales import Words
from piramides.rooms.errors import RefusedError
from piramides.rooms.service import RoomService
from piramides.rooms.state import Viewer

Handler = Callable[..., Awaitable[Any]]


@dataclass(frozen=True, slots=True)
class Context:
    """The first argument of every handler."""

    backend: Backend
    caller: Caller
    viewer: Viewer

    @property
    def rooms(self) -> RoomService:
        return self.backend.rooms

    @property
    def words(self) -> Words:
        return Words(self.caller.language)


@dataclass(frozen=True)
class Call:
    """One thing that the page can ask. Its types are those of its handler's annotations."""

    name: str
    handler: Handler
    policy: Policy
    body_type: Any
    """A pydantic model, one that is `Unparsed`, `bytes` for a file, or None."""

    result_type: Any
    """A type that can be JSON, an `AsyncIterator` of one, or `File`."""

    @property
    def method(self) -> str:
        return (self.policy.api or ("GET" if self.policy.constant else "POST")).split()[0]

    @property
    def path(self) -> str:
        """Its address on a server. Where that has no `{id}`, a room is named by `?room=`."""
        return (self.policy.api or f"/ui/{self.name}").split()[-1]

    async def run(
        self,
        backend: Backend,
        caller: Caller,
        body: bytes = b"",
        limit: AbstractContextManager[None] | None = None,
    ) -> Any:
        """Return the result, or raise a `GameError`. The body is JSON, or a file.

        `limit` is entered only once the token and the body have passed, so that one faulty client
        cannot use up a rate limit that it shares with others.
        """
        context = Context(backend, caller, await self._identify(backend, caller))
        arguments = [self._validated(body)] if self.body_type else []
        with limit or nullcontext():
            return await self.handler(context, *arguments)

    async def _identify(self, backend: Backend, caller: Caller) -> Viewer:
        if self.policy.access in ("public", "room"):
            return Viewer(caller.room_id)
        viewer = await backend.rooms.identify(caller.room_id, caller.token, caller.seat)
        if self.policy.access == "member" and not viewer.key:
            raise RefusedError("bad_token")
        return viewer

    def _validated(self, body: bytes) -> object:
        if self.body_type is bytes:
            return body
        if get_origin(self.body_type) is Unparsed:
            return Unparsed(get_args(self.body_type)[0], body)
        return Unparsed(self.body_type, body).parsed()


CALLS: dict[str, Call] = {}
"""Importing `calls` fills it."""


def call(policy: Policy) -> Callable[[Handler], Call]:
    """Add a handler to the list, under its own name."""

    def add(handler: Handler) -> Call:
        name, types = handler.__name__, get_type_hints(handler)
        CALLS[name] = Call(name, handler, policy, types.get("body"), types["return"])
        return CALLS[name]

    return add
