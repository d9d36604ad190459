"""Serving each call over HTTP, at the address that follows from its policy."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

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
    return [Route(call.path, _endpoint(call, serving), methods=[call.method]) for call in calls]


def holds_secrets(path: str) -> bool:
    """Whether a reply from this address may hold a hand or a token."""
    call = CALL_AT.get(path)
    return path.startswith("/api/") or bool(call and call.policy.access != "public")


def _endpoint(call: Call, serving: Serving) -> Callable[[Request], Awaitable[Response]]:
    backend, cost = serving.backend, call.policy.cost
    limit = serving.rate_limits[cost] if cost else None
    if cost == "long_jobs":
        backend = replace(backend, jobs=serving.long_jobs)
    has_a_body = call.method == "POST"

    async def serve(request: Request) -> Response:
        began, outcome = time.perf_counter(), "unanswered"
        try:
            # The body is taken whatever type it claims: `curl -d` calls everything a form.
            body = await request.body() if has_a_body else b""
            attempt = limit.attempt(CLIENT.get()) if limit else None
            is_owner = call.policy.access == "public" and is_the_owner(
                request, serving.owner_secret
            )
            work = call.run(backend, caller_of(request, is_owner), body, attempt)
            response = reply(
                await (_while_connected(request, work) if call.policy.is_job else work)
            )
            outcome = "ok"
            return response
        except GameError as refusal:
            outcome = refusal.code
            raise
        finally:
            if serving.note_call:
                serving.note_call(call.name, outcome, time.perf_counter() - began)

    return serve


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
