"""Serving each call over HTTP, at the address that follows from its policy."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from starlette.requests import ClientDisconnect, Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from piramides.app.backend import Backend, Jobs
from piramides.app.calls import CALLS
from piramides.app.dispatch import Call
from piramides.app.policy import Cost
from piramides.rules import GameError
from piramides.server.fair_queue import CLIENT
from piramides.server.rate_limits import RateLimit
from piramides.server.replies import reply
from piramides.server.requests import caller_of, is_the_owner

CALL_AT = {call.path: call for call in CALLS.values()}
BODY = "piramides.body"
"""Where in the scope `Guards` leaves the body that it has read."""


@dataclass(frozen=True, slots=True)
class Serving:
    """What the routes share."""

    backend: Backend
    long_jobs: Jobs
    """Apart from the backend's own, so that a small job never waits behind a PDF."""
    rate_limits: dict[Cost, RateLimit]
    owner_secret: str | None
    note_call: Callable[[str, str, float], None] | None
    """Hears each call's name, outcome and seconds."""


def routes(serving: Serving) -> list[Route]:
    # Requests are matched in order, and the promised routes are the busiest.
    calls = sorted(CALLS.values(), key=lambda call: not call.policy.api)
    return [Route(call.path, _Endpoint(call, serving), methods=[call.method]) for call in calls]


def holds_secrets(path: str) -> bool:
    """Whether a reply from this address may hold a hand or a token."""
    call = CALL_AT.get(path)
    return path.startswith(("/api/", "/seats/")) or bool(call and call.policy.access != "public")


class _Endpoint:
    """Serves one call. It is plain ASGI, which spares each move two of Starlette's layers."""

    def __init__(self, call: Call, serving: Serving) -> None:
        cost, backend = call.policy.cost, serving.backend
        self._call, self._serving = call, serving
        self._backend = replace(backend, jobs=serving.long_jobs) if cost == "long_jobs" else backend
        self._limit = serving.rate_limits[cost] if cost else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, outcome = time.perf_counter(), "unanswered"
        try:
            response = reply(await self._result(Request(scope, receive)))
            outcome = "ok"
        except GameError as refusal:
            outcome = refusal.code
            raise
        finally:
            if self._serving.note_call:
                self._serving.note_call(self._call.name, outcome, time.perf_counter() - began)
        await response(scope, receive, send)

    def _result(self, request: Request) -> Awaitable[object]:
        policy, secret = self._call.policy, self._serving.owner_secret
        caller = caller_of(request, policy.access == "public" and is_the_owner(request, secret))
        attempt = self._limit.attempt(CLIENT.get()) if self._limit else None
        # The body is taken whatever type it claims: `curl -d` calls everything a form.
        work = self._call.run(self._backend, caller, request.scope.get(BODY, b""), attempt)
        return _while_connected(request, work) if policy.is_job else work


async def _while_connected(request: Request, work: Awaitable[object]) -> object:
    """Await the work, but cancel it if the client leaves."""

    async def leaving() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.create_task(leaving())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
    finally:
        watching.cancel()
        was_cancelled = working.cancel()
    if was_cancelled:
        raise ClientDisconnect
    return working.result()
