"""Serving each call over HTTP, at the address that follows from its policy."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from piramides.app.backend import Backend
from piramides.app.calls import CALLS
from piramides.app.dispatch import Call
from piramides.app.policy import Cost
from piramides.server.rate_limits import RateLimit
from piramides.server.replies import reply
from piramides.server.requests import caller_of, client_of

CALL_AT = {call.path: call for call in CALLS.values()}


def routes(backend: Backend, rate_limits: dict[Cost, RateLimit]) -> list[Route]:
    # Requests are matched in order, and the promised routes are the busiest.
    calls = sorted(CALLS.values(), key=lambda call: not call.policy.api)
    return [
        Route(call.path, _endpoint(call, backend, rate_limits), methods=[call.method])
        for call in calls
    ]


def holds_secrets(path: str) -> bool:
    """Whether a reply from this address may hold a hand or a token."""
    call = CALL_AT.get(path)
    return path.startswith("/api/") or bool(call and call.policy.access != "public")


def _endpoint(
    call: Call, backend: Backend, rate_limits: dict[Cost, RateLimit]
) -> Callable[[Request], Awaitable[Response]]:
    limit = rate_limits[call.policy.cost] if call.policy.cost else None

    async def serve(request: Request) -> Response:
        # The body is taken whatever type it claims: `curl -d` calls everything a form.
        body = await request.body() if call.method == "POST" else b""
        attempt = limit.attempt(client_of(request)) if limit else None
        work = call.run(backend, caller_of(request), body, attempt)
        return reply(await (_while_connected(request, work) if call.policy.is_job else work))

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
